#pragma once

#include <optional>
#include <string_view>

#include "search/recovery.h"
#include "search/strategies/strategies.h"
#include "storage/rounds.h"

// Which round comes next, and how its steps are shared out.
namespace unhash {

// How many names there are when a round is chosen, and how many of them are new.
struct NameCounts {
  Additions unfollowed;  // Since RecoveryState::followed.
  Additions unexpanded;  // Since RecoveryState::expanded.
  std::int64_t names = 0;
  std::int64_t open_targets = 0;
  // What version_of_files gives, and how many names are newer than each mark of MentionProgress.
  std::int64_t files = 0;
  std::int64_t unresolved = 0;
  std::int64_t unexplored = 0;
};

// Makes the round to run the last of `state.open`, or returns false if there is nothing to do.
bool choose_round(RecoveryState& state, const NameCounts& standing, int effort,
                  const std::optional<Pace>& pace);

// The same among the cheapest rounds that resolve mentions. Other open rounds are left to wait.
bool choose_mention_round(RecoveryState& state, const NameCounts& standing);

// Closes the last open round, in which each strategy found so many names.
void finish_round(RecoveryState& state, const StrategyYields& found);

// The strategies of a round, each with its share of the steps. That follows the names that it has
// lately found, which evens out the strategies' yields per step, but each always has some.
std::vector<std::pair<const Strategy*, double>> shares_of_steps(RoundKind kind,
                                                                const StrategyYields& yields);

}  // namespace unhash
