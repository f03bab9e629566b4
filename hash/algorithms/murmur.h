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
