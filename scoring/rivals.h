#pragma once

#include "hash/twins.h"
#include "scoring/candidate.h"
#include "scoring/training_set.h"

namespace unhash {

// The few twins of a priced candidate that are not far less likely than it is.
std::vector<std::string> likely_twins(const ScoredCandidate& candidate, const TrainingSet& training,
                                      const TwinFinder& finder, const Scheme& scheme);

// The probability that a candidate is its target's name. `rivals` may include it.
double confidence_among(std::span<const ScoredCandidate> rivals, const ScoredCandidate& candidate,
                        bool hash_has_twins);

}  // namespace unhash
