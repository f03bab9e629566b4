#pragma once

#include <cmath>
#include <numbers>

namespace unhash {

// The program's one test of "beyond chance". It is true if luck, which gives `expected` matches on
// average, would give this many less than once in a thousand times. A caller that picked the best
// of several `attempts` must say how many, since each was another chance to be lucky.
inline bool is_beyond_chance(double matches, double expected, double attempts = 1) {
  if (matches < 1 || matches <= expected) return false;
  // An upper bound on the Poisson tail: its first term by Stirling's formula, and the rest as a
  // geometric series.
  const double first = std::exp(matches * std::log(expected / matches) + matches - expected) /
                       std::sqrt(2 * std::numbers::pi * matches);
  return first / (1 - expected / (matches + 1)) * attempts < 1e-3;
}

// How many of the matches are left when the most that chance could give are taken away.
inline double matches_beyond_chance(double matches, double expected, double attempts = 1) {
  if (!is_beyond_chance(matches, expected, attempts)) return 0;
  double lucky = std::floor(expected);
  while (!is_beyond_chance(lucky + 1, expected, attempts)) ++lucky;
  return matches - lucky;
}

}  // namespace unhash
