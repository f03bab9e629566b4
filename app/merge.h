#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/run.h"
#include "base/cancellation.h"

namespace unhash {

struct MergedJob {
  Fingerprint job = 0;
  std::uint32_t shards = 0;
  std::size_t merged = 0;  // The results that had not been merged before.
  std::vector<std::uint32_t> missing;
  std::optional<RunRecord> run;  // If any was new.
};

// Rehashes and scores the matches of results, and enters their ranges in the ledger. Throws
// InputError, having changed nothing, if any result is damaged or is of no job of this database.
std::vector<MergedJob> merge_results(Database& database,
                                     std::span<const std::filesystem::path> results,
                                     const Machine& machine, const Caller& caller);

}  // namespace unhash
