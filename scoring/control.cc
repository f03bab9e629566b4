#include "scoring/control.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "dictionary/logarithm.h"
#include "scoring/tuning.h"

namespace unhash {
namespace {

// A search has as many decoys as goals while that brings few matches, and down to a sixteenth.
constexpr double ample_matches = 100;

}  // namespace

Decoys decoys_for(const StoredScheme& scheme, double size, std::size_t goals) {
  const HashFunction& function = scheme.scheme.function;
  if (is_wide(function) || scheme.scheme.layout.find(Covers::name) == nullptr) return {};
  const double matches = std::ldexp(size * static_cast<double>(goals), -function.tested_bits());
  int level = 0;
  while (level + 1 < DecoyMatch::levels && matches > ample_matches * (1 << level)) ++level;
  return {goals >> level, level};
}

// SplitMix64.
std::uint64_t decoy_hash(const HashFunction& function, std::size_t number) {
  std::uint64_t value = (number + 1) * 0x9E3779B97F4A7C15;
  value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
  value = (value ^ value >> 27) * 0x94D049BB133111EB;
  return ((value ^ value >> 31) | function.forced_bits) & function.mask();
}

double false_names_shown(std::span<const float> weights) {
  const double variance = std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0);
  return std::accumulate(weights.begin(), weights.end(), 0.0) - std::sqrt(variance);
}

float control_correction(std::span<const ScoredCandidate> candidates,
                         std::span<const ScoredCandidate> control) {
  // Both are counted from even odds, where there are enough of them.
  std::vector<float> weights;
  for (const ScoredCandidate& decoy : control) {
    if (decoy.odds >= 0) weights.push_back(decoy.control_weight);
  }
  const double shown = false_names_shown(weights);
  const auto predicted = [&](float correction) {
    double sum = 1;
    for (const ScoredCandidate& candidate : candidates) {
      if (candidate.odds >= 0) sum += 1 / (1 + from_bits(candidate.odds + correction));
    }
    return sum;
  };
  float correction = 0;
  while (correction > -tuning::most_correction && predicted(correction) < shown)
    correction -= 0.25F;
  return correction;
}

}  // namespace unhash
