// Finds what stands at either end of a hashed text: a seed or a root before it, a suffix after it.

#include <bitset>
#include <boost/unordered/unordered_flat_map.hpp>

#include "hash/solve.h"
#include "hash/stepper.h"
#include "hash/usual.h"

namespace unhash {
namespace {

using algorithms::leading_word;
using algorithms::multiplicative_inverse;
using algorithms::unshift;

// Each `seed_for` undoes an algorithm's steps, from the last to the first.

std::uint64_t seed_for(const algorithms::Murmur3& murmur, std::string_view text,
                       std::uint32_t hash) {
  using Word = std::uint32_t;
  hash = unshift<Word>(hash, 16) * multiplicative_inverse(0xC2B2AE35U);
  hash = unshift<Word>(unshift<Word>(hash, 13) * multiplicative_inverse(0x85EBCA6BU), 16) ^
         text.size();
  for (std::size_t at = text.size() / 4 * 4;; at -= 4) {
    hash ^= murmur.scramble(leading_word<Word>(text.substr(at)));
    if (at == 0) return hash;
    hash = std::rotr((hash - 0xE6546B64U) * multiplicative_inverse(5U), 13);
  }
}

std::uint64_t seed_for(const algorithms::Murmur2& murmur, std::string_view text,
                       std::uint32_t hash) {
  using Word = std::uint32_t;
  const Word inverse = multiplicative_inverse(murmur.multiplier);
  std::size_t at = text.size() / 4 * 4;
  hash = unshift<Word>(unshift<Word>(hash, 15) * inverse, 13);
  if (at != text.size()) hash = hash * inverse ^ leading_word<Word>(text.substr(at));
  for (; at != 0; at -= 4) {
    std::array<Word, 1> added{};
    murmur.absorb(added, leading_word<Word>(text.substr(at - 4)), 0, 0);
    hash = (hash ^ added[0]) * inverse;
  }
  return hash ^ text.size();
}

std::uint64_t seed_for(const algorithms::Murmur64a& murmur, std::string_view text,
                       std::uint64_t hash) {
  using Word = std::uint64_t;
  const Word inverse = multiplicative_inverse(murmur.multiplier);
  std::size_t at = text.size() / 8 * 8;
  hash = unshift<Word>(unshift<Word>(hash, 47) * inverse, 47);
  if (at != text.size()) hash = hash * inverse ^ leading_word<Word>(text.substr(at));
  for (; at != 0; at -= 8) {
    std::array<Word, 1> added{};
    murmur.absorb(added, leading_word<Word>(text.substr(at - 8)), 0, 0);
    hash = hash * inverse ^ added[0] * inverse;
  }
  return hash ^ text.size() * murmur.multiplier;
}

// This holds for a text of less than a stripe, 32 bytes.
std::uint64_t seed_for(const algorithms::Xxh64& xxh, std::string_view text, std::uint64_t hash) {
  using Word = std::uint64_t;
  const Word inverse = multiplicative_inverse(xxh.prime1);
  std::size_t at = text.size();
  for (hash = xxh.before_avalanche(hash); at % 4 != 0;)
    hash = std::rotr(hash * inverse, 11) ^ static_cast<std::uint8_t>(text[--at]) * xxh.prime5;
  if (at % 8 != 0) {
    hash = std::rotr((hash - xxh.prime3) * multiplicative_inverse(xxh.prime2), 23) ^
           leading_word<std::uint32_t>(text.substr(at -= 4)) * xxh.prime1;
  }
  while (at != 0) {
    hash = std::rotr((hash - xxh.prime4) * inverse, 27) ^
           xxh.scramble(leading_word<Word>(text.substr(at -= 8)) * xxh.prime2);
  }
  return hash - xxh.prime5 - text.size();
}

// This holds for a text of less than a stripe, 16 bytes.
std::uint64_t seed_for(const algorithms::Xxh32& xxh, std::string_view text, std::uint32_t hash) {
  using Word = std::uint32_t;
  hash = unshift<Word>(hash, 16) * multiplicative_inverse(xxh.prime3);
  hash = unshift<Word>(unshift<Word>(hash, 13) * multiplicative_inverse(xxh.prime2), 15);
  std::size_t at = text.size();
  while (at % 4 != 0) {
    hash = std::rotr(hash * multiplicative_inverse(xxh.prime1), 11) -
           static_cast<std::uint8_t>(text[--at]) * xxh.prime5;
  }
  while (at != 0) {
    hash = std::rotr(hash * multiplicative_inverse(xxh.prime4), 17) -
           leading_word<Word>(text.substr(at -= 4)) * xxh.prime3;
  }
  return static_cast<Word>(hash - xxh.prime5 - text.size());
}

// Each bit of the seed flips a fixed set of bits in each hash, so Gaussian elimination finds it.
// Only differences between hashes are used, which a final xor does not change.
std::optional<std::uint64_t> solve_xored_seed(HashFunction function, Samples samples) {
  constexpr std::size_t most_samples = 5;
  using Row = std::bitset<64 * most_samples>;  // Differences, and in the lowest 64 bits their seed.
  const auto misses = [&](std::uint64_t seed) {
    function.seed = seed;
    const auto miss = [&](std::size_t i) {
      return hash_bytes(function, samples[i].bytes) ^ samples[i].hash;
    };
    Row row(seed);
    for (std::size_t i = 1; i < std::min(samples.size(), most_samples); ++i)
      row |= Row(miss(i) ^ miss(0)) << 64 * i;
    return row;
  };
  std::vector<std::pair<std::size_t, Row>> pivots;
  const auto reduced = [&](Row row) {
    for (const auto& [place, pivot] : pivots) {
      if (row[place]) row ^= pivot;
    }
    return row;
  };
  const Row wanted = misses(0);
  for (int bit = 0; bit < function.bits; ++bit) {
    const Row row = reduced(misses(std::uint64_t{1} << bit) ^ wanted);
    std::size_t place = 64;
    while (place < row.size() && !row[place]) ++place;
    if (place < row.size()) pivots.emplace_back(place, row);
  }
  const Row solution = reduced(wanted);
  return (solution >> 64).none() ? std::optional(solution.to_ullong()) : std::nullopt;
}

// The texts of up to four of these characters that lead from one state to another. The search meets
// in the middle.
std::vector<std::string> texts_between(const Stepper& stepper, std::uint64_t from, std::uint64_t to,
                                       std::string_view alphabet, std::uint64_t mask) {
  std::vector<std::string> halves = {""};
  for (std::size_t i = 0; halves[i].size() < 2; ++i) {
    for (const char c : alphabet) halves.push_back(halves[i] + c);
  }
  boost::unordered_flat_map<std::uint64_t, const std::string*> heads(halves.size());
  for (const std::string& head : halves) heads.emplace(stepper.append(from, head) & mask, &head);
  std::vector<std::string> texts;
  for (const std::string& tail : halves) {
    const auto head = heads.find(stepper.peel(to, tail) & mask);
    if (head != heads.end() && texts.size() < 64) texts.push_back(*head->second + tail);
  }
  return texts;
}

}  // namespace

std::optional<HashFunction> solve_seed(HashFunction function, Samples samples) {
  if (!function.algorithm->has_seed) return std::nullopt;
  const HashedText shortest =
      std::ranges::min(samples, {}, [](const HashedText& one) { return one.bytes.size(); });
  const auto solve = [&](const auto& algorithm) -> std::optional<std::uint64_t> {
    if (function.algorithm->linear && function.algorithm->adds_by_xor)
      return solve_xored_seed(function, samples);
    if (runs_backwards(function)) {
      const Stepper stepper(function);
      return stepper.peel(stepper.state_of(shortest.hash), shortest.bytes) & function.mask();
    }
    if constexpr (requires { seed_for(algorithm, "", 0); })
      return seed_for(algorithm, shortest.bytes + function.suffix, shortest.hash);
    return std::nullopt;
  };
  const std::optional<std::uint64_t> seed = std::visit(solve, algorithms::algorithm_of(function));
  function.seed = seed.value_or(0);
  return seed ? std::optional(function) : std::nullopt;
}

std::vector<HashFunction> solve_suffix(const HashFunction& function, const HashedText& sample) {
  if (!runs_backwards(function) || sample.hash > function.mask()) return {};
  std::string alphabet(1, '\0');
  for (char c = ' '; c <= '~'; ++c) alphabet += c;
  const Stepper stepper(function);
  std::vector<HashFunction> solutions;
  for (const std::string start : {"", "."}) {
    const std::uint64_t from = stepper.state_of(hash_bytes(function, sample.bytes + start));
    for (const std::string& text :
         texts_between(stepper, from, stepper.state_of(sample.hash), alphabet, function.mask()))
      solutions.emplace_back(function).suffix = start + text;
  }
  return solutions;
}

std::vector<std::string> solve_root(const HashFunction& function, const HashFunction& usual,
                                    const Spelling& spelling) {
  if (!runs_backwards(function)) return {};
  const Stepper stepper(function);
  const std::uint64_t to = stepper.state_of(hash_bytes(function, ""));
  std::vector<std::string> roots;
  for (const std::string_view root : usual_roots) {
    if (hash_bytes(usual, spelling.encode(root)) == hash_bytes(function, ""))
      roots.emplace_back(root);
  }
  for (const std::string& word : texts_between(
           stepper, stepper.state_of(hash_bytes(usual, "")), stepper.peel(to, spelling.encode("/")),
           spelling.encode("abcdefghijklmnopqrstuvwxyz0123456789_"), function.mask()))
    roots.push_back(word + '/');
  return roots;
}

}  // namespace unhash
