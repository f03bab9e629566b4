#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "hash/algorithms/any.h"
#include "search/engine/box.h"
#include "search/engine/table.h"

namespace unhash::engine::cpu {

// One thread's part in a launch: it takes portions until there are none left.
struct KernelWork {
  const algorithms::Any& algorithm;
  const BatchView& view;
  const TableView& table;
  std::atomic<std::uint64_t>& next_portion;
  std::uint64_t end_portion;
  std::vector<TableMatch>* matches;  // It probes if given these, and otherwise inserts.
};

void run_with_512_bit_vectors(const KernelWork& work);  // Only if the processor `has_wide_vectors`.
void run_with_256_bit_vectors(const KernelWork& work);  // Only if it `has_vectors`.
void run_without_vectors(const KernelWork& work);

}  // namespace unhash::engine::cpu
