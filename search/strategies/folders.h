#pragma once

#include "search/strategies/context.h"

namespace unhash {

// Folders that no name lies in. One file is enough to open a folder, so few are tried in each:
// those that many folders have, and the first of a numbered series.
std::vector<Task> folder_tasks(const StrategyContext& context);

}  // namespace unhash
