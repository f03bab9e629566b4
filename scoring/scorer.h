#pragma once

#include <set>
#include <span>
#include <vector>

#include "scoring/candidate.h"
#include "scoring/open_targets.h"
#include "storage/matches.h"

namespace unhash {

// All that the matches of one scheme are scored against.
struct ScoringInput {
  const StoredScheme& scheme;
  const TrainingSet& training;
  const OpenTargets& open;
  std::vector<EntryContext> entries;
  std::set<std::pair<TargetId, std::string>> rejected;  // Folded.
  const Workers& workers;
};

struct Scores {
  // The likeliest few of each target's, with those that scoring found itself: twins and siblings.
  // They are sorted by target, the likeliest first.
  std::vector<ScoredCandidate> candidates;
  std::vector<ScoredCandidate> control;
};

constexpr std::string_view sibling_strategy = "siblings";
constexpr std::string_view twin_strategy = "twins";

inline bool is_found_by_scoring(const Match& match) {
  return match.strategy == sibling_strategy || match.strategy == twin_strategy;
}

// Matches of other schemes, and of targets that are not open, are passed over. Their order makes
// no difference.
Scores score_matches(const ScoringInput& input, std::span<const Match> matches,
                     std::span<const DecoyMatch> decoys = {});

// The matches that stand any chance. Whether a match does depends only on its target's better
// rivals, so thinning some matches early changes nothing.
std::vector<ScoredCandidate> likeliest_matches(const ScoringInput& input, const Matches& matches);

}  // namespace unhash
