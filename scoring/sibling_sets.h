#pragma once

#include <string>

#include "dictionary/tables.h"

namespace unhash {

// A few names that are likely to exist if one name does, and differ from it in one way.
struct SiblingSet {
  std::string_view kind;  // grid, table or rewrite.
  std::string family;     // What its names share, with "#" or "*" for what they do not.
  Fragments names;
};

// Picks, from the grids and tables that a name lies in, the few hundred names that scoring tries.
class SiblingSets {
 public:
  explicit SiblingSets(const NameIndex& index) : index_(index), partners_(index, {24, 16}) {}

  std::vector<SiblingSet> of(std::string_view name) const;

 private:
  SiblingSet row_of(std::string_view frame, std::string_view word) const;
  SiblingSet column_of(SlotKind kind, std::string_view frame, std::string_view own) const;
  SiblingSet column_at_cut(SlotKind kind, std::string_view name, Word beside) const;

  const NameIndex& index_;
  WordPartners partners_;
};

}  // namespace unhash
