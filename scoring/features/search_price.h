#pragma once

#include "scoring/candidate.h"
#include "scoring/open_targets.h"

namespace unhash {

// What found a match may vouch for it, whatever the model thinks of it. A small search is expected
// to hold half a real name, or as many as it matched beyond chance. A rule states a price.
constexpr std::string_view search_term = "A small search";
constexpr std::string_view rule_term = "The rule that gave it";

// The odds that a match has by its finder alone, before a search's other matches are counted.
std::optional<float> odds_by_search(const Match& match, const OpenTargets& open);

// A match of a search up to this size needs no model. It is 0 unless the hash is wide and has no
// twins.
double largest_sure_search(const Scheme& scheme);

// Returns a term for each candidate. They must be sorted by target.
std::vector<Term> search_terms(std::span<const ScoredCandidate> candidates,
                               const OpenTargets& open);

}  // namespace unhash
