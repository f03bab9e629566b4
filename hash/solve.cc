// The low n bits of a polynomial or FNV hash depend only on the low n bits of its constants. So
// the constants can be found one bit at a time, by keeping the guesses that fit so far.

#include "hash/solve.h"

#include <algorithm>
#include <bit>

namespace unhash {
namespace {

// Texts that say little about the constants would otherwise let the guesses double at every bit.
constexpr std::size_t most_guesses = 256;

std::vector<HashFunction> lift(const HashFunction& family, std::span<const HashedText> samples,
                               int unknowns, int bits) {
  const std::uint64_t choices = unknowns == 1 ? 2 : 4;
  std::vector<HashFunction> guesses = {family};
  for (int bit = 0; bit < bits && !guesses.empty(); ++bit) {
    std::vector<HashFunction> longer;
    for (std::uint64_t choice = 0; choice < choices; ++choice) {
      for (HashFunction guess : guesses) {
        guess.multiplier |= (choice & 1) << bit;
        guess.seed |= (choice >> 1) << bit;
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
  if (seed_known)
    all.push_back({.algorithm = algorithm_named("polynomial"), .seed = 5381});  // djb2's.
  for (HashFunction& family : all) family.state_bits = family.bits = bits;
  return all;
}

}  // namespace

std::vector<HashFunction> solve_constants(std::span<const HashedText> samples, int unknowns) {
  const std::size_t needed = unknowns + 1;
  if (samples.size() < needed) return {};
  const int widest = std::bit_width(std::ranges::max(samples, {}, &HashedText::hash).hash);
  const std::uint8_t state_bits = widest <= 32 ? 32 : 64;
  // Several groups, so that one wrong pair cannot spoil them all.
  const std::size_t size = std::min(samples.size(), needed + 1);
  std::vector<HashFunction> solutions;
  for (const std::size_t first :
       {std::size_t{0}, (samples.size() - size) / 2, samples.size() - size}) {
    for (const HashFunction& family : families(state_bits, unknowns)) {
      const auto group = samples.subspan(first, size);
      std::vector<HashFunction> found = lift(family, group, unknowns, state_bits);
      if (found.empty() && widest < state_bits) found = lift(family, group, unknowns, widest);
      solutions.insert(solutions.end(), found.begin(), found.end());
    }
  }
  return solutions;
}

}  // namespace unhash
