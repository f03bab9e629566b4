#pragma once

#include "search/strategies/context.h"

namespace unhash {

// New texts of several words for the frames that hold one text twice, as "props/□/models/□.mdl"
// does. No other strategy reaches them, as the end of such a name depends on its middle.
std::vector<Task> repeat_tasks(const StrategyContext& context);

}  // namespace unhash
