#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "app/recover.h"
#include "search/pattern/pattern_tasks.h"

namespace unhash {

struct PlanSummary {
  Fingerprint job = 0;
  std::size_t tasks = 0;  // None if nothing is left to search.
  double names = 0;
  std::int64_t round = 0;  // 0 for a pattern.
};

// Each writes what the ledger leaves to do as a job, and remembers it for `merge_results`.
PlanSummary plan_pattern(Database& database, const PatternRequest& request,
                         const std::filesystem::path& job, const Caller& caller);
// Rounds that have nothing new to search are closed on the way.
PlanSummary plan_round(Database& database, const RecoverRequest& request, const Machine& machine,
                       const std::filesystem::path& job, const Caller& caller);

}  // namespace unhash
