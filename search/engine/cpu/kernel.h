#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "hash/algorithms/any.h"
#include "search/engine/box.h"
#include "search/engine/table.h"

namespace unhash::engine {

// Takes tasks from `next` until it reaches `end`. Probes if given `matches`, and otherwise inserts.
void run_on_thread(const algorithms::Any& algorithm, const BatchView& view, const TableView& table,
                   std::atomic<std::uint64_t>& next, std::uint64_t end,
                   std::vector<Match>* matches);

}  // namespace unhash::engine
