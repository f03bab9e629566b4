#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "names/false_names.h"
#include "reports/patch.h"
#include "reports/summary/clusters.h"
#include "storage/coverage.h"
#include "storage/derivations.h"
#include "storage/runs.h"

namespace unhash {

using Breakdown = std::map<std::string, TargetCounts>;

// All that a report says, from one moment of the database.
struct Summary {
  std::string database;  // Its file name.
  TargetCounts total;
  FalseNames false_names;
  Breakdown schemes;
  Breakdown archives;
  Breakdown directories;  // Each without those under it.
  Breakdown extensions;
  TargetCounts without_directory;  // Unnamed targets that nothing places.
  TargetCounts without_extension;
  std::vector<Cluster> clusters;
  std::optional<Patch> patch;
  std::vector<std::pair<std::string, std::string>>
      patched_files;  // Each change's file, and what of it.
  std::vector<FoundRule> rules;
  std::vector<UnresolvedGroup> unresolved;
  std::vector<UnplacedFile> unplaced;

  std::vector<RunRecord> runs;
  std::optional<RunRecord> last_search;
  std::vector<NameRecord> last_finds;       // Those of the last search that are still recovered.
  std::vector<StrategyFigures> strategies;  // Over all runs, the most fruitful first.
  std::vector<Discovery> discoveries;
};

Summary summarise(const Database& database);

}  // namespace unhash
