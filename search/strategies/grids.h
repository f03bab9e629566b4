#pragma once

#include <vector>

#include "search/strategies/context.h"

namespace unhash {

// Searches the grids of the names. The more names share a grid and the smaller it is, the sooner it
// is searched. A large one is also tried in the directories beside its own, and with the partners
// of its words.
std::vector<Task> grid_tasks(const StrategyContext& context);

}  // namespace unhash
