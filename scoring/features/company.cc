#include "scoring/features/company.h"

#include <algorithm>

#include "dictionary/logarithm.h"

namespace unhash {

Company::Company(std::span<const ScoredCandidate> candidates, double hidden) : hidden_(hidden) {
  for (const ScoredCandidate& candidate : candidates) {
    const std::optional<StemPrice>& stem = candidate.price.stem;
    if (!stem || stem->is_in_known_series) continue;
    // A series is one test, so its likeliest member stands for it.
    float& best = series_[stem->series];
    const float gain = std::max(1 / (1 + from_bits(-candidate.odds)) - best, 0.0F);
    best += gain;
    stems_[stem->frame] += gain;
  }
}

Term Company::weigh(const ScoredCandidate& candidate) const {
  const std::optional<StemPrice>& stem = candidate.price.stem;
  if (!stem) return {};
  const auto count_in = [](const auto& counts, std::uint64_t key) {
    const auto found = counts.find(key);
    return found == counts.end() ? 0 : found->second;
  };
  const float others =
      stem->recovered + count_in(stems_, stem->frame) - count_in(series_, stem->series);
  if (others < 1) return {};
  // The frame is taken to hide as many stems again. More would let chance matches feed each other.
  const float cost = stem->cost - log_bits(std::min(others / hidden_, 1.0));
  const float gain = gain_from_alternative(-candidate.price.cost, -cost);
  // Other stems say nothing of whether this match was inherited, so its limit still holds.
  return {"Other new names of its kind",
          std::clamp(candidate.odds_limit - candidate.odds, 0.0F, std::max(gain, 0.0F))};
}

}  // namespace unhash
