#pragma once

#include <cstddef>

namespace unhash {

// The confidence that each status needs. These are promises to users (docs/weighing.md), not fitted
// values.

// The confidence from which a guess is recovered.
constexpr double recovered_from = 0.99;
// A recovered name that is scored again stays recovered down to this confidence. The margin is
// there because learning in another order moves every confidence a little.
constexpr double still_supported = 0.9;
// A given name is known if chance explains less than this share of the matches that came with it.
// It is stricter than `recovered_from`, since a known name is never scored again.
constexpr double negligible_chance = 1e-3;

// A target keeps so many candidates, which is what a person will compare.
constexpr std::size_t most_candidates = 4;
// A candidate is kept from this confidence up. The best match of a pattern or a file is always
// kept.
constexpr double faintest_candidate = 1e-5;
// A candidate below this confidence is scored again only when a search matches it again.
constexpr double worth_scoring_again = 1e-3;

}  // namespace unhash
