#pragma once

#include <span>

#include "scoring/candidate.h"
#include "scoring/open_targets.h"
#include "scoring/training_set.h"

namespace unhash {

constexpr std::string_view id_term = "Its id";

// A random 32-bit id uses up all the evidence of a 32-bit hash, so no model can make it likely. It
// can still be known by elimination: where several targets prove the text around an id, and that
// place has always held one, the truth is among the ids that fit, and often only one does.
// Returns a term for each candidate, most of them empty.
std::vector<Term> id_terms(std::span<const ScoredCandidate> candidates, const TrainingSet& training,
                           const OpenTargets& open);

// Whether the name has an id that no trusted name has, and that elimination could prove.
bool has_new_id(std::string_view name, const TrainingSet& training, const OpenTargets& open);

}  // namespace unhash
