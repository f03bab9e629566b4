#pragma once

#include "dictionary/logarithm.h"
#include "scoring/candidate.h"
#include "scoring/tuning.h"

namespace unhash {

// Lowers all odds where too few names have turned up for there to be as many hidden ones as
// NamingOdds assumes. The open targets may be nothing like the known names.
inline Term scarcity_term(std::span<const ScoredCandidate> candidates, double recovered,
                          double open_targets) {
  // At least this share of the names that follow the model should be easy to find and believe.
  constexpr double easy_share = 1.0 / 8;
  constexpr float believable = 4;
  const double assumed = tuning::assumed_hidden(recovered, open_targets);
  float bits = 0;
  for (float last = 1; bits < last;) {
    last = bits;
    const auto easy = static_cast<double>(std::ranges::count_if(
        candidates, [&](const auto& candidate) { return candidate.odds + bits > believable; }));
    bits = std::min(bits, log_bits((recovered + easy + 1) / easy_share / assumed));
  }
  return {"Few likely names have turned up", bits};
}

}  // namespace unhash
