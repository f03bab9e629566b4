#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/lookup.h"

namespace unhash {

// A target with its best name that is not rejected.
struct BestName {
  TargetId target = 0;
  SchemeId scheme = 0;
  std::optional<Status> status;  // None if it has no such name.
  std::string_view name;
  double confidence = 0;
};

// Counts targets by the status of their best name.
struct TargetCounts {
  std::int64_t targets = 0;
  std::int64_t known = 0;
  std::int64_t recovered = 0;
  std::int64_t with_leads = 0;  // Unnamed, but with a candidate.

  void add(std::optional<Status> status);
  TargetCounts& operator+=(const TargetCounts& other);

  std::int64_t named() const { return known + recovered; }
  std::int64_t unnamed() const { return targets - named(); }
  double share() const { return targets == 0 ? 0 : static_cast<double>(named()) / targets; }
};

// Visits every target, in the order of their ids.
void each_best_name(const Database& database, const std::function<void(const BestName&)>& visit);

// The targets of an archive's entries, in the order of its table.
std::vector<TargetId> targets_in_table(const Database& database, ArchiveId archive);

// Names that a strategy recovered in one second of a run, and that are still believed.
struct Discovery {
  RunId run = 0;
  double seconds = 0;  // Since the run started.
  std::string strategy;
  std::int64_t names = 0;
};

// The discoveries of all runs, the earliest first.
std::vector<Discovery> discoveries(const Database& database);

}  // namespace unhash
