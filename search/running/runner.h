#pragma once

#include <functional>
#include <optional>
#include <span>

#include "base/cancellation.h"
#include "search/recovery.h"
#include "search/running/dispatcher.h"

namespace unhash {

struct Progress {
  double seconds = 0;
  StrategyFigures total;
  std::optional<double> first_search;  // How long after the start the engines first had work.

  // These describe the tasks of the current call of Runner::run.
  std::int64_t round = 0;  // 0 outside a recovery.
  double share_skipped = 0;
  double share_searched = 0;
  double seconds_searching = 0;
  bool counts_skipped = true;  // Skipped work counts as done, and is not left out.

  // Set if the run will last until its time limit. The share done then follows the clock.
  std::optional<double> planned_seconds;

  double share_done() const;
  std::optional<double> seconds_left() const;
};

using Observer = std::function<void(const Progress&)>;

// When a call that runs tasks returns.
enum class Return : std::uint8_t {
  when_done,
  // Once only the last maker's tasks are left. The engines go on with those while the caller scores
  // and plans, and their matches come in during the next call. Without one they are dropped.
  early,
};

// Runs tasks on every engine. While they search, one thread makes the next tasks, and the caller's
// checks hits and keeps the journal.
class Runner {
 public:
  Runner(const Machine& machine, const Cancellation& stop, Observer observer);

  // Returns false if it was stopped first. Either way, all that was done is committed.
  bool run(std::span<const TaskMaker> makers, Journal& journal, Return when = Return::when_done);

  // The owner fills in what a runner cannot know: the round, the names found, the planned time.
  Progress& progress();

 private:
  // Together the tasks are `share` of the work.
  void dispatch(std::vector<Task> tasks, double share, Journal& journal);
  // Returns false if it was told to stop amid a flood of matches, and left the stride to be done
  // again.
  bool record(const Stride& stride, Journal& journal);
  void commit_if_due(Journal& journal);

  const Machine& machine_;
  const Cancellation& stop_;
  Observer observer_;
  Progress progress_;
  Stopwatch since_commit_;
  std::vector<double> position_shares_;  // What a position of each task adds to the share done.
  std::size_t latest_items_ = 0;         // How many items the last batch with any had.
  Dispatcher dispatcher_;
};

}  // namespace unhash
