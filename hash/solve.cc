// The low n bits of a polynomial or FNV hash depend only on the low n bits of its constants. So
// the constants can be found one bit at a time, by keeping the guesses that fit so far.

#include "hash/solve.h"

#include <algorithm>
#include <bit>

namespace unhash {
namespace {

// Texts that say little about the constants would otherwise let the guesses double at every bit.
constexpr std::size_t most_guesses = 64;

std::vector<HashFunction> lift(const HashFunction& family, Samples samples, int unknowns,
                               int bits) {
  const std::uint64_t choices = 1U << unknowns;
  std::vector<HashFunction> guesses = {family};
  for (int bit = 0; bit < bits && !guesses.empty(); ++bit) {
    std::vector<HashFunction> longer;
    for (std::uint64_t choice = 0; choice < choices; ++choice) {
      for (HashFunction guess : guesses) {
        guess.multiplier |= (choice & 1) << bit;
        guess.seed |= (choice >> 1 & 1) << bit;
        guess.addend |= (choice >> 2) << bit;
        const auto fits = [&](const HashedText& sample) {
          return std::countr_zero(hash_bytes(guess, sample.bytes) ^ sample.hash) > bit;
        };
        if (longer.size() < most_guesses && std::ranges::all_of(samples, fits)) {
          longer.push_back(guess);
        }
      }
    }
    guesses = std::move(longer);
  }
  return guesses;
}

std::vector<HashFunction> families(std::uint8_t bits, int unknowns) {
  const bool seed_known = unknowns == 1;
  const std::uint64_t fnv_basis = bits == 32 ? 0x811C9DC5 : 0xCBF29CE484222325;
  std::vector<HashFunction> all = {
      {.algorithm = algorithm_named("polynomial")},
      {.algorithm = algorithm_named("polynomial"), .add_first = true},
      {.algorithm = algorithm_named("fnv1"), .seed = seed_known ? fnv_basis : 0},
      {.algorithm = algorithm_named("fnv1a"), .seed = seed_known ? fnv_basis : 0}};
  if (unknowns == 3) all.resize(2);
  if (seed_known)
    all.push_back({.algorithm = algorithm_named("polynomial"), .seed = 5381});  // djb2's.
  for (HashFunction& family : all) family.state_bits = family.bits = bits;
  return all;
}

}  // namespace

std::vector<HashFunction> solve_constants(Samples samples, int unknowns) {
  if (std::ssize(samples) <= unknowns) return {};
  const int widest = std::bit_width(std::ranges::max(samples, {}, &HashedText::hash).hash);
  const std::uint8_t state_bits = widest <= 32 ? 32 : 64;
  std::vector<HashFunction> solutions;
  for (const HashFunction& family : families(state_bits, unknowns)) {
    std::vector<HashFunction> found;
    // The game may drop its highest bits, or force a few of them.
    for (const int bits : {int{state_bits}, widest, widest - 1, widest - 4}) {
      if (found.empty() && bits >= 16) found = lift(family, samples, unknowns, bits);
    }
    solutions.insert(solutions.end(), found.begin(), found.end());
  }
  return solutions;
}

}  // namespace unhash
