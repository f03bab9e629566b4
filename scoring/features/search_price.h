#pragma once

#include "scoring/candidate.h"
#include "scoring/open_targets.h"

namespace unhash {

// A search may vouch for its matches, whatever the model thinks of them. A small one is expected to
// hold half a real name, or as many as it matched beyond chance.
constexpr std::string_view search_term = "A small search";

// The odds that a match has by its search alone, before the search's other matches are counted.
std::optional<float> odds_by_search(const Match& match, const OpenTargets& open);

// A match of a search up to this size needs no model. It is 0 unless the hash is wide and has no
// twins.
double largest_sure_search(const Scheme& scheme);

// Returns a term for each candidate. They must be sorted by target.
std::vector<Term> search_terms(std::span<const ScoredCandidate> candidates,
                               const OpenTargets& open);

}  // namespace unhash
