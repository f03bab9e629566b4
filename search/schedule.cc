#include "search/schedule.h"

#include <algorithm>
#include <cmath>

#include "dictionary/logarithm.h"
#include "scoring/weights.h"
#include "search/tuning.h"

namespace unhash {
namespace {

using namespace tuning;

// The depth of a round that searches for so long. Spaces come in steps of size, and some run out,
// so a round spends about half of what it may.
double depth_lasting(double seconds, const Pace& pace) {
  return log_bits(2 * seconds * pace.hashes_per_second);
}

double next_depth(double depth, const std::optional<Pace>& pace) {
  if (!pace) return std::max(first_depth, depth + depth_per_effort / 2);
  if (pace->hashes_per_second == 0) return std::max(first_timed_depth, depth + least_deepening);
  const double wanted = std::max(depth + 1, depth_lasting(2 * pace->shortest_search, *pace));
  // Leave time to follow up what the last round finds.
  return std::max(depth + least_deepening,
                  std::min(wanted, depth_lasting(pace->seconds_left / 2, *pace)));
}

// Some thousands of guesses for each name, however many there are.
double expansion_depth(std::int64_t names, int effort, const std::optional<Pace>& pace) {
  const double wanted = (pace ? expansion_bits : std::min(9 + 2 * effort, expansion_bits)) +
                        log_bits(static_cast<double>(names));
  if (!pace) return std::max(shallowest, wanted);
  // Other rounds must have their turn.
  return std::max(shallowest,
                  std::min<double>(wanted, log_bits(expansion_rate * pace->seconds_left / 4)));
}

double follow_up_depth(double depth, const Additions& additions, std::int64_t older,
                       const std::optional<Pace>& pace) {
  const auto fresh = static_cast<double>(additions.given + additions.recovered + additions.words);
  const double share = std::clamp(follow_up_factor * fresh / (static_cast<double>(older) + 1),
                                  least_follow_up_share, most_follow_up_share);
  const double wanted = std::max(shallowest, depth + log_bits(share));
  if (!pace) return wanted;
  if (pace->hashes_per_second == 0) return std::min(wanted, first_timed_depth + 1);
  return std::min(std::max(wanted, depth_lasting(pace->shortest_search, *pace)),
                  depth_lasting(pace->seconds_left / 3, *pace));
}

bool open_round(RecoveryState& state, const NameCounts& standing, RoundKind kind, double depth) {
  state.open.push_back({kind, depth, standing.unfollowed.snapshot});
  state.rounds = standing.unfollowed.snapshot.round;
  if (kind == RoundKind::explore) state.mentions.explored_files = standing.files;
  return true;
}

// Opens a round if mentions have cheap work to give: new ones, or new names that show rules.
bool follow_mentions(RecoveryState& state, const NameCounts& standing, double least_new_share) {
  MentionProgress& progress = state.mentions;
  if (standing.files == 0) return false;
  if (standing.files != progress.explored_files ||
      standing.unfollowed.snapshot.target > progress.explored_target)
    progress.explored_depth = 0;
  if (progress.explored_depth == 0)
    return open_round(state, standing, RoundKind::explore, first_depth);
  return standing.unresolved > least_new_share * standing.open_targets &&
         open_round(state, standing, RoundKind::resolve, resolving_depth);
}

// One folder opens many names, and those show where to look for the next. So exploration goes
// deeper only when it has stopped paying, and at its limit it is repeated while it still does.
bool explore_mentions(RecoveryState& state, const NameCounts& standing, double limit) {
  if (standing.files == 0) return false;
  const double reached = state.mentions.explored_depth;
  const double gain = static_cast<double>(standing.unexplored) / standing.open_targets;
  const auto explore = [&](double depth) {
    return open_round(state, standing, RoundKind::explore, std::min(depth, limit));
  };
  if (gain > paying_exploration && standing.unexplored > few_explored)
    return explore(
        std::max<double>(first_depth, std::min(reached, limit - exploration_per_effort)));
  if (reached + 1 < limit) return explore(reached + exploration_per_effort);
  return follow_mentions(state, standing, 0);
}

// An unseen folder is worth more, the more of the game has no name.
double exploration_depth(int effort, const NameCounts& standing) {
  const double open = static_cast<double>(standing.open_targets) /
                      static_cast<double>(standing.open_targets + standing.names);
  return first_depth + exploration_per_effort * (effort - 1) +
         std::clamp<double>(log_bits(open / usual_open_share), -2, 1.5);
}

}  // namespace

bool choose_mention_round(RecoveryState& state, const NameCounts& standing) {
  if (standing.open_targets == 0) return false;
  if (!state.open.empty() && state.open.back().kind != RoundKind::deepen) state.open.pop_back();
  return follow_mentions(state, standing, 0);
}

bool choose_round(RecoveryState& state, const NameCounts& standing, int effort,
                  const std::optional<Pace>& pace) {
  if (standing.open_targets == 0) return false;
  const Additions& additions = standing.unfollowed;
  const std::int64_t older = standing.names - additions.names();
  const auto open = [&](RoundKind kind, double depth) {
    return open_round(state, standing, kind, depth);
  };
  const double limit = pace ? deepest : first_depth + depth_per_effort * (effort - 1);
  if (!state.open.empty() && state.open.back().kind != RoundKind::deepen) {
    if (state.open.back().kind == RoundKind::expand || state.open.back().depth <= limit)
      return true;
    state.open.pop_back();
  }
  // With a dictionary mostly new, the old spaces say little of the new ones.
  if (state.depth > 0 && additions.given > older)
    state = {.rounds = state.rounds,
             .followed = state.followed,
             .expanded = state.expanded,
             .mentions = state.mentions};
  if (follow_mentions(state, standing, few_resolved)) return true;
  if (const std::int64_t unexpanded = standing.unexpanded.names(); unexpanded > 0)
    return open(RoundKind::expand, expansion_depth(unexpanded, effort, pace));
  // Against the clock, exploration keeps just ahead of the other strategies.
  const double exploring =
      !pace ? exploration_depth(effort, standing)
            : std::min(std::max(state.depth + 2, first_depth + depth_per_effort),
                       pace->hashes_per_second == 0 ? deepest
                                                    : depth_lasting(pace->seconds_left / 3, *pace));
  if (explore_mentions(state, standing, exploring)) return true;

  const double reached = std::min(state.depth, limit);
  if (additions.snapshot.target > state.deep_target && reached > 0) {
    if (additions.snapshot.target > state.new_target) state.new_depth = 0;
    const double depth =
        std::min(reached, std::max(first_timed_depth, state.new_depth + catch_up_stride));
    if (state.new_depth < reached) return open(RoundKind::catch_up, depth);
  }
  const bool waiting = !state.open.empty() && state.open.back().depth <= limit;
  const bool can_deepen = waiting || (state.open.empty() && (pace || state.depth < limit));
  const bool unseen = !waiting || additions.snapshot.name > state.open.back().snapshot.name ||
                      additions.given + additions.words > 0;
  const bool can_wait = can_deepen && additions.given + additions.words == 0 &&
                        additions.recovered < few_new_names * standing.open_targets;
  if (reached > 0 && additions.given + additions.words + additions.recovered > 0 && unseen &&
      !can_wait) {
    const double depth = std::min(limit, follow_up_depth(reached, additions, older, pace));
    // A budget well past the one that all the names have had is better spent on them all.
    if (waiting || !can_deepen || depth <= reached + 1) return open(RoundKind::follow_up, depth);
  }
  if (waiting) return true;
  return can_deepen && open(RoundKind::deepen, std::min(limit, next_depth(state.depth, pace)));
}

void finish_round(RecoveryState& state, const StrategyYields& found) {
  const auto [kind, depth, snapshot] = state.open.back();
  state.open.pop_back();
  if (uses_mentions(kind)) {
    state.mentions.resolved_name = snapshot.name;
    if (kind == RoundKind::resolve) return;
    state.mentions.explored_name = snapshot.name;
    state.mentions.explored_target = snapshot.target;
    state.mentions.explored_depth = depth;
    return;
  }
  if (kind == RoundKind::expand) {
    state.expanded = snapshot;
    return;
  }
  if (kind == RoundKind::catch_up) {
    state.new_depth = depth;
    state.new_target = snapshot.target;
    if (depth >= state.depth) state.deep_target = snapshot.target;
    return;
  }
  state.followed.name = std::max(state.followed.name, snapshot.name);
  state.followed.round = std::max(state.followed.round, snapshot.round);
  if (kind == RoundKind::follow_up) return;
  state.depth = depth;
  state.deep_target = snapshot.target;
  for (auto& [strategy, yield] : state.yields) yield *= yield_decay;
  for (const auto& [strategy, count] : found) state.yields[strategy] += count;
}

std::vector<std::pair<const Strategy*, double>> shares_of_steps(RoundKind kind,
                                                                const StrategyYields& yields) {
  const bool by_yield = kind == RoundKind::deepen || kind == RoundKind::catch_up;
  const RoundSource uses = by_yield                    ? RoundSource::all_names
                           : kind == RoundKind::expand ? RoundSource::new_names
                                                       : RoundSource::new_words;
  std::vector<std::pair<const Strategy*, double>> shares;
  double all = 0;
  double sharers = 0;
  for (const Strategy& strategy : strategies()) {
    if ((!by_yield && strategy.follows != uses) || !is_on(strategy.name)) continue;
    const auto yield = yields.find(strategy.name);
    const double claim = std::sqrt(0.25 + (by_yield && yield != yields.end() ? yield->second : 0));
    shares.emplace_back(&strategy, claim);
    all += strategy.is_occasional ? 0 : claim;
    sharers += strategy.is_occasional ? 0 : 1;
  }

  for (auto& [strategy, share] : shares)
    share = even_share / std::max(sharers, 1.0) + (1 - even_share) * share / std::max(all, share);
  return shares;
}

}  // namespace unhash
