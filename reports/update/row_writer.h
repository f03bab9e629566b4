#pragma once

#include <string>
#include <vector>

#include "ingest/lists/layout.h"
#include "reports/export.h"

namespace unhash {

// A row that has a hash, and the key that it stands for.
struct KeyedRow {
  ListRow row;
  Key key;
};

// Writes rows as a list has them, by putting other values into the cells of one of its own.
class RowWriter {
 public:
  // `models` are some of the list's rows, and `scheme` is theirs.
  RowWriter(const ListLayout& layout, bool is_wwnames, const Scheme& scheme,
            std::vector<KeyedRow> models);

  // With `old`, it is that row with a new name. `type` is for a list that writes HASH.TYPE.
  std::string row(const ChosenName& chosen, std::string_view type, const ListRow* old) const;
  // A row of an enum, with a comma after its hash if the others have one.
  std::string with_comma(std::string text) const;
  // Those that the list fills and a new row cannot, from 0.
  std::vector<std::size_t> columns_left_empty() const;

 private:
  struct HashNotation {
    Radix radix = Radix::hex;
    std::string_view mark;
    bool capitals = false;
    bool padded = false;  // For a wide key in one column, whether blanks part it.
    bool is_signed = false;
    int bits = 64;  // That the list keeps.
  };

  std::string written_hash(const HashNotation& notation, const Scheme& scheme, Key key) const;
  HashNotation evident_notation(const Scheme& scheme) const;
  std::string with_all_cells(std::string text) const;
  std::string cell_like(std::string_view model, std::string_view value) const;
  std::string hash_cell_like(std::string_view model, std::string_view hash,
                             std::string_view type) const;
  std::optional<std::string> own_value(std::size_t column, const ChosenName& chosen) const;

  const ListLayout& layout_;
  bool is_wwnames_;
  std::vector<KeyedRow> models_;  // Those with a name first.
  HashNotation notation_;
  std::string model_;
  std::vector<bool> is_constant_;  // Of each column, such as that of the salt in a potfile.
};

}  // namespace unhash
