#pragma once

#include <span>

#include "ingest/lists/row.h"

// The ways in which the first lines of a list divide into columns, judged by their looks alone.
namespace unhash {

// What most of a column's cells look like.
enum class ColumnKind : std::uint8_t {
  empty,
  number,  // Row numbers, file ids, sizes, seeds: too small or too much alike for hashes.
  hash,
  text,
};

struct Division {
  ListLayout layout;  // A table's columns have no roles yet.
  std::vector<std::string_view> rows;
  std::vector<std::vector<std::string>> columns;  // The values that are not empty.
  std::vector<ColumnKind> kinds;
  // What the titles say, where the cells under them bear it out.
  std::vector<std::size_t> titled_hashes;
  std::optional<std::size_t> titled_name;
  // Whether it is in columns even if no column proves to be hashes or names.
  bool evident = false;

  // It refers to the lines.
  Division(ListLayout unjudged, std::span<const ListRow> lines);

  std::vector<std::size_t> columns_of(ColumnKind kind) const;
  // Each hash has a name of its own, so such a column holds labels, as of a game or a language.
  bool repeats_itself(std::size_t column) const;
};

// One for each separator that most of the lines have, the likeliest first.
std::vector<Division> table_divisions(std::span<const ListRow> lines);
Division json_division(std::span<const ListRow> lines);

}  // namespace unhash
