#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/lists/cells.h"

namespace unhash {

// Where a row lies in the decoded text of its list, without its line end.
struct TextRange {
  std::uint64_t start = 0;
  std::uint64_t end = 0;

  auto operator<=>(const TextRange&) const = default;
};

// What one line of a list says. It has a hash, a name, both, or (as a remark) neither.
struct ListRow {
  std::uint64_t line = 0;
  TextRange range;
  std::string text;  // The whole line.
  std::string hash;  // As written: only the whole list tells its radix.
  std::string name;
  // From the columns of these names, which our own exports have.
  std::string scheme;
  std::string status;
  std::string confidence;
  std::string strategy;
  // What other columns tell of the file.
  std::string type;
  std::string folder;
  std::string archive;
};

// How the cells of a row are set off.
enum class LineForm : std::uint8_t {
  name,          // One cell. Also wwnames.txt, with its ids.
  three_hashes,  // Those of path, name and extension, then perhaps any separator and a name.
  hash_first,    // The same with one hash.
  json,          // The values of a record.
  table,         // One separator for all rows.
};

// The form that this line suggests for its list. One line never suggests a table.
LineForm likeliest_form(std::string_view line);

// How a list's rows divide into cells, and which of those hold what.
struct ListLayout {
  LineForm form = LineForm::name;
  std::string_view separator;
  std::size_t width = 0;
  std::size_t header_line = 0;            // From 1; 0 if there is none.
  std::vector<std::string> titles;        // A table's header, or the keys of JSON objects.
  std::vector<std::size_t> hash_columns;  // None, one, or one for each part of a key.
  std::optional<std::size_t> name_column;
  std::map<std::size_t, std::string ListRow::*> other_columns;
  std::vector<std::string> warnings;

  // For the first three forms, whose columns are fixed.
  static ListLayout of_form(LineForm form);

  // One for each column, as it is written. A cell that the row lacks is a null view.
  std::vector<std::string_view> cells(std::string_view text) const;
  std::string value(std::string_view cell) const;
  bool is_remark(std::string_view text) const;
  // Fills in the row from its text.
  void split(ListRow& row) const;
  ListRow row_of(std::string_view text) const;
};

}  // namespace unhash
