#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "storage/names.h"

// Where recovery has got to. rounds.sql explains the fields.
namespace unhash {

enum class RoundKind : std::uint8_t {
  deepen,     // Every target against larger spaces than before.
  follow_up,  // Every target against what the newest names added to the dictionary.
  catch_up,   // The newest targets against spaces as large as the others have met.
  expand,  // Every target against the grids and tables of the newest names. It needs no dictionary.
  resolve,  // Every target against the mentions, by the rules that the newest names show.
  explore,  // The same, and by rules that no name shows yet.
};

constexpr std::array<std::string_view, 6> round_kinds = {"deepen", "follow up", "catch up",
                                                         "expand", "resolve",   "explore"};
constexpr const auto& words_for(RoundKind) {
  return round_kinds;
}

constexpr bool uses_mentions(RoundKind kind) {
  return kind == RoundKind::resolve || kind == RoundKind::explore;
}

struct RoundPlan {
  RoundKind kind = RoundKind::deepen;
  double depth = 0;
  Snapshot snapshot;  // Its round is this one's number.
};

using StrategyYields = std::map<std::string, double, std::less<>>;

struct MentionProgress {
  NameId resolved_name = 0;
  NameId explored_name = 0;
  TargetId explored_target = 0;
  std::int64_t explored_files = 0;  // A value of version_of_files.
  double explored_depth = 0;
};

struct RecoveryState {
  std::int64_t rounds = 0;
  double depth = 0;
  TargetId deep_target = 0;
  double new_depth = 0;
  TargetId new_target = 0;
  Snapshot followed;
  Snapshot expanded;
  MentionProgress mentions;
  // The last is under way. A deepening round may wait beneath it.
  std::vector<RoundPlan> open;
  StrategyYields yields;
};

RecoveryState load_recovery(const Database& database);
void save_recovery(Database& database, const RecoveryState& state);

// For targets that come back with old ids: no round has searched this one or any after it.
void treat_as_new_targets(Database& database, TargetId first);

// What has come in since a snapshot.
struct Additions {
  Snapshot snapshot;       // Of all that there is now.
  std::int64_t given = 0;  // Known names and examples.
  std::int64_t words = 0;
  std::int64_t recovered = 0;

  std::int64_t names() const { return given + recovered; }
};

// Examples and words that no round has had yet are given to `next_round`.
Additions additions_since(Database& database, const Snapshot& snapshot, std::int64_t next_round);

}  // namespace unhash
