#pragma once

#include "search/strategies/context.h"

namespace unhash {

// Names that come in pairs, as "play_□" and "stop_□" do. Unless the hash is linear, a false rest
// that matches behind one start has no more than chance behind the other. So the pair is tested on
// twice the bits, and a far larger space is worth searching.
std::vector<Task> second_start_tasks(const StrategyContext& context);

}  // namespace unhash
