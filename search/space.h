#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "dictionary/fragments.h"

namespace unhash {

// Spaces hold more than 2^64 names.
__extension__ using Index = unsigned __int128;

struct Range {
  Index begin = 0;
  Index end = 0;

  Index size() const { return end - begin; }
  bool operator==(const Range&) const = default;
};

// A run of fragments from a list that many columns may share.
struct Column {
  std::shared_ptr<const Fragments> list;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

Column column_of(Fragments fragments);

// One fragment from each column, in order. With no columns it holds the empty text.
using Product = std::vector<Column>;

// Every head before every tail. Each side is a union of products, because a join pays for the sum
// of its sides and so wants all its heads at once. Where both sides are single products the engine
// may move the split, so a plain product is `Cross{{columns}}`.
struct Cross {
  std::vector<Product> heads;
  std::vector<Product> tails = {Product{}};
};

// Every frame with every word, which goes wherever the frame has a hole.
struct Fill {
  static constexpr char hole = '\0';
  Column frames;
  Column words;
};

using Part = std::variant<Cross, Fill>;

// A numbered set of folded texts. The numbering is the same on every device, and ledgers and jobs
// depend on it.
class Space {
 public:
  Space() = default;
  // Throws InputError if the parts hold 2^127 names or more.
  explicit Space(std::vector<Part> parts);

  const std::vector<Part>& parts() const { return parts_; }
  Index size() const { return ends_.empty() ? 0 : ends_.back(); }
  std::string spell(Index index) const;

 private:
  std::vector<Part> parts_;
  std::vector<Index> ends_;
};

}  // namespace unhash
