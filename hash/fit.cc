#include "hash/fit.h"

#include <bit>

namespace unhash {
namespace {

constexpr int narrowest_hash = 16;
constexpr int most_forced_bits = 4;

std::optional<FittedFunction> fit_at_shift(const HashFunction& whole, int shift,
                                           const HashedText& first, std::uint64_t tested,
                                           Samples all) {
  const auto difference = [&](const HashedText& sample) {
    return hash_bytes(whole, sample.bytes) >> shift ^ sample.hash;
  };
  const std::uint64_t of_first = difference(first);
  std::uint64_t varying = 0;   // The bits in which the hashes differ from each other.
  std::uint64_t unsteady = 0;  // The bits that no final xor can explain.
  for (const HashedText& sample : all) {
    const std::uint64_t change = difference(sample) ^ of_first;
    if ((change & tested) != 0) continue;
    varying |= sample.hash ^ first.hash;
    unsteady |= change;
  }
  for (const std::uint64_t flip : {std::uint64_t{0}, whole.mask() >> shift, of_first}) {
    const std::uint64_t wrong = unsteady | (of_first ^ flip);
    HashFunction function = whole;
    function.bits = std::min(whole.bits - shift, std::countr_zero(wrong & ~first.hash));
    function.top_bits = shift != 0;
    if (function.bits < narrowest_hash || function.shift() != shift) continue;
    function.final_xor = (whole.final_xor >> shift ^ flip) & function.mask();
    function.forced_bits = first.hash & (wrong | ~function.mask());
    if ((varying & (wrong | ~function.mask())) != 0 ||
        std::popcount(function.forced_bits) > most_forced_bits)
      continue;
    const bool is_usual_flip = flip == 0 || flip == whole.mask() >> shift;
    return FittedFunction{function, is_usual_flip && function.forced_bits == 0 ? 0 : 1};
  }
  return std::nullopt;
}

}  // namespace

std::optional<FittedFunction> fit_result(const HashFunction& whole, Samples group, Samples all) {
  std::uint64_t varying = 0;
  for (const HashedText& sample : group) varying |= sample.hash ^ group[0].hash;
  const int width = std::max<int>(narrowest_hash, std::bit_width(varying));
  if (width > whole.bits) return std::nullopt;
  const std::uint64_t first = hash_bytes(whole, group[0].bytes);
  const std::uint64_t last = hash_bytes(whole, group.back().bytes);
  const int most_shift = whole.algorithm->has_top_bits ? whole.bits - width : 0;
  for (int shift = 0; shift <= most_shift; ++shift) {
    const auto agrees = [&](std::uint64_t result, const HashedText& sample) {
      return (((result ^ first) >> shift ^ sample.hash ^ group[0].hash) & varying) == 0;
    };
    // Nearly every function fails the first test, which needs no further hash.
    if (!agrees(last, group.back()) || !std::ranges::all_of(group, [&](const HashedText& sample) {
          return agrees(hash_bytes(whole, sample.bytes), sample);
        }))
      continue;
    if (auto fitted = fit_at_shift(whole, shift, group[0], varying, all)) return fitted;
  }
  return std::nullopt;
}

}  // namespace unhash
