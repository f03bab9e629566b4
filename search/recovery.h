#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/workers.h"
#include "dictionary/suffix_array.h"
#include "names/decide.h"
#include "search/focus.h"
#include "search/task.h"
#include "storage/database.h"
#include "storage/matches.h"

namespace unhash {

struct RecoveryOptions {
  int effort = 3;
  std::uint64_t seed = 0;
  // For the dictionary and the spaces. The engines' tables come on top.
  std::uint64_t memory = std::uint64_t{1} << 30;
  SortDevice sort_device = SortDevice::cpu;
  Focus focus;
  bool only_mentions = false;
};

// What a run against the clock has measured so far.
struct Pace {
  double seconds_left = 0;
  double hashes_per_second = 0;  // Of all engines together in the last round; 0 before the first.
  double shortest_search = 0;    // In seconds. A shorter round would not repay its planning.
};

// Builds some of a round's tasks. It does not touch the database, so it may run on another thread
// while an engine works on the tasks before.
using TaskMaker = std::function<std::vector<Task>()>;

struct Round {
  std::int64_t number = 0;
  RoundKind kind = RoundKind::deepen;
  std::vector<TaskMaker> makers;
};

// Decides what to search next, round by round.
class Recovery {
 public:
  // Its task makers throw CancelledError once `stop` asks.
  Recovery(Database& database, Training& training, const RecoveryOptions& options,
           const Cancellation& stop);
  ~Recovery();

  // Opens the next round, or returns nothing if there is nothing left to add. A pace lifts the
  // limit on effort. Until it is closed, and while nothing is imported or learned, the round is the
  // same in any process, with the same tasks.
  std::optional<Round> plan(const std::optional<Pace>& pace = {});

  // Gives the matches of the open round the prices that its strategies have for them.
  void price(Matches& matches);

  // Closes the open round, once its matches have been decided.
  void close(const Accepted& accepted);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace unhash
