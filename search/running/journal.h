#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "scoring/control.h"
#include "search/running/goal_set.h"
#include "search/task.h"
#include "storage/ledger.h"
#include "storage/runs.h"

namespace unhash {

// A task as a journal knows it.
struct TrackedTask {
  Task task;
  std::int64_t number = 0;  // Its place among the tasks of its round.
  Fingerprint space = 0;
  GoalSet goals;
};

// Work still to do: some positions of a task, for some of its goals.
struct WorkItem {
  std::shared_ptr<const TrackedTask> tracked;
  Range range;
  std::vector<std::uint32_t> goals;  // Places in the task's goals.

  const Task& task() const { return tracked->task; }
  Decoys decoys() const;
  // The request has the item's goals first, and then the decoys of the control.
  Request request(std::optional<Method> method) const;
};

class Coverage;

// The parts of `range` that have yet to meet some of the task's goals.
std::vector<WorkItem> unsearched(const std::shared_ptr<const TrackedTask>& tracked, Range range,
                                 const Coverage& coverage);

// Where a runner learns what is left to do, and leaves what it has done: a database, or the result
// file of a shard. A commit keeps everything since the last one, or nothing.
class Journal {
 public:
  virtual ~Journal() = default;

  // Tasks are numbered from 0, in order.
  virtual std::vector<WorkItem> assign(Task task, std::int64_t number) = 0;
  // Matches are added before the range that they were found in is noted.
  virtual void add(TaskMatches matches) = 0;
  virtual void note(const TrackedTask& tracked, Range range, const StrategyFigures& cost) = 0;
  virtual void commit(double share_done) = 0;
};

}  // namespace unhash
