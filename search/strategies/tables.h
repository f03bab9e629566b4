#pragma once

#include <vector>

#include "search/strategies/context.h"

namespace unhash {

// Searches the tables of the names. Each name gives its row, where its filler's partners take its
// place, and its column, where its filler takes theirs. A column carries a rewrite over a list.
std::vector<Task> table_tasks(const StrategyContext& context);

}  // namespace unhash
