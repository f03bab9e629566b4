#pragma once

#include <string>

#include "base/text.h"
#include "hash/algorithms/arithmetic.h"
#include "hash/algorithms/hasher.h"

// Austin Appleby's hashes.
namespace unhash::algorithms {

// MurmurHash3 for x86, 32 bits.
struct Murmur3 : OneRegister<std::uint32_t, false>, LengthComesLast<Murmur3> {
  bool is_pair = false;  // The upper word is then that of the same UTF-16 text in upper case.

  UNHASH_HOST_DEVICE static void absorb(auto& state, const auto& word, std::uint32_t /*position*/,
                                        std::uint32_t /*length*/) {
    state[0] = rotate_left<Word>(state[0] ^ scramble(word), 13) * 5U + 0xE6546B64U;
  }

  UNHASH_HOST_DEVICE static auto finish(const auto& state, const auto& rest, std::uint32_t length) {
    auto hash = state[0] ^ scramble(rest) ^ length;
    hash = (hash ^ (hash >> 16)) * 0x85EBCA6BU;
    hash = (hash ^ (hash >> 13)) * 0xC2B2AE35U;
    return hash ^ (hash >> 16);
  }

  template <class Value>
  UNHASH_HOST_DEVICE static Value scramble(const Value& word) {
    return rotate_left<Word>(word * 0xCC9E2D51U, 15) * 0x1B873593U;
  }

  std::uint64_t whole_result(std::string_view bytes) const {
    if (!is_pair) return hash_text(*this, bytes);
    std::string upper(bytes);
    for (std::size_t i = 0; i + 1 < upper.size(); i += 2) {
      if (upper[i + 1] == '\0') upper[i] = to_upper(upper[i]);
    }
    return std::uint64_t{hash_text(*this, upper)} << 32 | hash_text(*this, bytes);
  }
};

// MurmurHash2, 32 bits.
struct Murmur2 : OneRegister<std::uint32_t, false> {
  static constexpr Word multiplier = 0x5BD1E995;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): this hash starts otherwise.
  UNHASH_HOST_DEVICE std::array<Word, 1> start(std::uint32_t length) const {
    return {seed ^ length};
  }

  UNHASH_HOST_DEVICE static void absorb(auto& state, const auto& word, std::uint32_t /*position*/,
                                        std::uint32_t /*length*/) {
    const auto product = word * multiplier;
    state[0] = state[0] * multiplier ^ (product ^ (product >> 24)) * multiplier;
  }

  UNHASH_HOST_DEVICE static auto finish(const auto& state, const auto& rest, std::uint32_t length) {
    auto hash = state[0];
    if (length % 4 != 0) hash = (hash ^ rest) * multiplier;
    hash = (hash ^ (hash >> 13)) * multiplier;
    return hash ^ (hash >> 15);
  }
};

struct Murmur64a : OneRegister<std::uint64_t, false> {
  static constexpr Word multiplier = 0xC6A4A7935BD1E995;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): this hash starts otherwise.
  UNHASH_HOST_DEVICE std::array<Word, 1> start(std::uint32_t length) const {
    return {seed ^ length * multiplier};
  }

  UNHASH_HOST_DEVICE static void absorb(auto& state, const auto& word, std::uint32_t /*position*/,
                                        std::uint32_t /*length*/) {
    const auto product = word * multiplier;
    state[0] = (state[0] ^ (product ^ (product >> 47)) * multiplier) * multiplier;
  }

  UNHASH_HOST_DEVICE static auto finish(const auto& state, const auto& rest, std::uint32_t length) {
    auto hash = state[0];
    if (length % 8 != 0) hash = (hash ^ rest) * multiplier;
    hash = (hash ^ (hash >> 47)) * multiplier;
    return hash ^ (hash >> 47);
  }
};

// MurmurHash3 for x64. The result is the first of its two words, h1.
struct Murmur3x64 : LengthComesLast<Murmur3x64> {
  using Word = std::uint64_t;
  static constexpr int registers = 3;
  static constexpr bool bytewise = false;

  static constexpr Word c1 = 0x87C37B91114253D5;
  static constexpr Word c2 = 0x4CF5AD432745937F;

  Word seed = 0;

  UNHASH_HOST_DEVICE std::array<Word, 3> start(std::uint32_t /*length*/) const {
    return {seed, seed};
  }

  // A block's first word waits in the third register, since the block may turn out to be short.
  UNHASH_HOST_DEVICE static void absorb(auto& state, const auto& word, std::uint32_t position,
                                        std::uint32_t /*length*/) {
    auto& [h1, h2, waiting] = state;
    if (position % 16 == 0) {
      waiting = word;
      return;
    }
    h1 = (rotate_left<Word>(h1 ^ rotate_left<Word>(waiting * c1, 31) * c2, 27) + h2) * Word{5} +
         Word{0x52DCE729};
    h2 = (rotate_left<Word>(h2 ^ rotate_left<Word>(word * c2, 33) * c1, 31) + h1) * Word{5} +
         Word{0x38495AB5};
  }

  template <class Value>
  UNHASH_HOST_DEVICE static Value finish(const auto& state, const Value& rest, std::uint32_t length,
                                         bool gives_second = false) {
    const bool has_two = length % 16 >= 8;
    Value h1 =
        state[0] ^ rotate_left<Word>((has_two ? state[2] : rest) * c1, 31) * c2 ^ Word { length };
    Value h2 = state[1] ^ Word { length };
    if (has_two) h2 = h2 ^ rotate_left<Word>(rest * c2, 33) * c1;
    h1 = h1 + h2;
    h2 = avalanche(h2 + h1);
    h1 = avalanche(h1) + h2;
    return gives_second ? h1 + h2 : h1;
  }

  template <class Value>
  UNHASH_HOST_DEVICE static Value avalanche(Value hash) {
    hash = (hash ^ (hash >> 33)) * Word{0xFF51AFD7ED558CCD};
    hash = (hash ^ (hash >> 33)) * Word{0xC4CEB9FE1A85EC53};
    return hash ^ (hash >> 33);
  }

  Word second_half(std::string_view bytes) const {
    const Hasher<Murmur3x64> hasher = hasher_after(*this, bytes);
    return finish(hasher.state, hasher.pending, hasher.length, true);
  }
};

struct Murmur3x64Kind : MadeFromSeed<Murmur3x64> {
  static constexpr Algorithm traits = {
      .word = "murmur3-x64", .state_bits = 64, .has_second_half = true, .work = {4, 70, false}};
};

struct Murmur3PairKind {
  static constexpr Algorithm traits = {.word = "murmur3-pair",
                                       .state_bits = 64,
                                       .needs_utf16 = true,
                                       .has_top_bits = false,
                                       .work = {4, 25, false}};

  template <class>
  static Murmur3 make(const HashFunction& function) {
    return {{static_cast<std::uint32_t>(function.seed)}, {}, true};
  }
};

struct Murmur3Kind : MadeFromSeed<Murmur3> {
  static constexpr Algorithm traits = {.word = "murmur3", .state_bits = 32, .work = {4, 25, false}};
};

struct Murmur2Kind : MadeFromSeed<Murmur2> {
  static constexpr Algorithm traits = {.word = "murmur2", .state_bits = 32};
};

struct Murmur64aKind : MadeFromSeed<Murmur64a> {
  static constexpr Algorithm traits = {.word = "murmur64a", .state_bits = 64};
};

}  // namespace unhash::algorithms
