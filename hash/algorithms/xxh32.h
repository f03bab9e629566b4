#pragma once

#include "hash/algorithms/arithmetic.h"

namespace unhash::algorithms {

// Yann Collet's XXH32. Its registers are the four accumulators, and the hash that they merge into.
struct Xxh32 {
  using Word = std::uint32_t;
  static constexpr int registers = 5;
  static constexpr bool bytewise = false;

  static constexpr Word prime1 = 0x9E3779B1;
  static constexpr Word prime2 = 0x85EBCA77;
  static constexpr Word prime3 = 0xC2B2AE3D;
  static constexpr Word prime4 = 0x27D4EB2F;
  static constexpr Word prime5 = 0x165667B1;

  Word seed = 0;

  UNHASH_HOST_DEVICE std::array<Word, 5> start(std::uint32_t length) const {
    return {seed + prime1 + prime2, seed + prime2, seed, seed - prime1, seed + prime5 + length};
  }

  UNHASH_HOST_DEVICE static void absorb(auto& state, const auto& word, std::uint32_t position,
                                        std::uint32_t length) {
    const std::uint32_t stripes_left = length / 16 - position / 16;
    if (stripes_left == 0) {
      state[4] = rotate_left<Word>(state[4] + word * prime3, 17) * prime4;
      return;
    }
    UNHASH_UNROLL
    for (unsigned i = 0; i < 4; ++i) {
      if (position % 16 == 4 * i)
        state[i] = rotate_left<Word>(state[i] + word * prime2, 13) * prime1;
    }
    if (stripes_left > 1 || position % 16 != 12) return;
    state[4] = rotate_left<Word>(state[0], 1) + rotate_left<Word>(state[1], 7) +
               rotate_left<Word>(state[2], 12) + rotate_left<Word>(state[3], 18) + length;
  }

  template <class Value>
  UNHASH_HOST_DEVICE static Value finish(const auto& state, const Value& rest,
                                         std::uint32_t length) {
    Value hash = state[4];
    UNHASH_UNROLL
    for (std::uint32_t byte = 0; byte < 3; ++byte) {
      if (byte == length % 4) break;
      hash = rotate_left<Word>(hash + ((rest >> 8 * byte) & Word{0xFF}) * prime5, 11) * prime1;
    }
    hash = (hash ^ (hash >> 15)) * prime2;
    hash = (hash ^ (hash >> 13)) * prime3;
    return hash ^ (hash >> 16);
  }
};

struct Xxh32Kind : MadeFromSeed<Xxh32> {
  static constexpr Algorithm traits = {.word = "xxh32", .state_bits = 32, .work = {2, 20}};
};

}  // namespace unhash::algorithms
