#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "search/recovery.h"
#include "search/running/coverage.h"
#include "search/running/fingerprint.h"
#include "search/running/journal.h"
#include "storage/database.h"

namespace unhash {

// A database's record of which ranges of which spaces have met which goals.
class Ledger {
 public:
  explicit Ledger(Database& database) : database_(database) {}

  // Returns the work that is left of a task.
  std::vector<WorkItem> assign(Task task, std::int64_t number);
  // Shows `visit` what is left of each maker's tasks, without running any.
  void survey(std::span<const TaskMaker> makers,
              const std::function<void(std::span<const WorkItem>)>& visit);
  // Forgets what was done of a task, so that the next `assign` returns all of it.
  void forget(const Task& task) { spaces_[fingerprint_(task)] = {}; }
  void note(Fingerprint space, Range range, const GoalSet& goals);
  // Writes what was noted, and marks every space that was assigned as still in use.
  void save(bool by_hand);

  CoveredRange read_range(const SearchedRow& row);

 private:
  Coverage& coverage_of(Fingerprint space);

  Database& database_;
  Fingerprinter fingerprint_;
  // These two cache what has been used since the last save.
  std::map<Fingerprint, Coverage> spaces_;
  std::map<Fingerprint, GoalSet> goal_sets_;
  std::optional<std::pair<Goals, GoalSet>> last_goals_;
};

// Stores the range's goals, and returns the row that refers to them.
SearchedRow store_range(Database& database, const CoveredRange& covered);

}  // namespace unhash
