#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "storage/sql.h"

namespace unhash {

// Runs `sql` over many items at a time, which is several times quicker than one by one. In `sql`,
// "{}" stands for a row like `row` for each item. `bind(statement, items)` gives a statement its
// values. Returns how many rows changed.
template <class Item, class Bind>
std::size_t run_in_bulk(Database& database, std::string_view sql, std::string_view row,
                        std::span<const Item> items, Bind bind) {
  constexpr std::size_t most_rows = 128;
  std::optional<Statement> statement;
  std::size_t changed = 0;
  while (!items.empty()) {
    const std::size_t count = std::min(items.size(), most_rows);
    if (!statement || count < most_rows) {
      std::string rows(row);
      for (std::size_t i = 1; i < count; ++i) rows.append(",").append(row);
      statement.emplace(database, std::string(sql).replace(sql.find("{}"), 2, rows));
    }
    bind(*statement, items.first(count));
    changed += statement->run();
    items = items.subspan(count);
  }
  return changed;
}

}  // namespace unhash
