#pragma once

#include "hash/algorithms/arithmetic.h"

namespace unhash::algorithms {

// Yann Collet's XXH64. The four accumulators merge into the first after the last whole stripe.
struct Xxh64 {
  using Word = std::uint64_t;
  static constexpr int registers = 4;
  static constexpr bool bytewise = false;

  static constexpr Word prime1 = 0x9E3779B185EBCA87;
  static constexpr Word prime2 = 0xC2B2AE3D27D4EB4F;
  static constexpr Word prime3 = 0x165667B19E3779F9;
  static constexpr Word prime4 = 0x85EBCA77C2B2AE63;
  static constexpr Word prime5 = 0x27D4EB2F165667C5;

  Word seed = 0;

  UNHASH_HOST_DEVICE std::array<Word, 4> start(std::uint32_t length) const {
    const Word first = length < 32 ? seed + prime5 + length : seed + prime1 + prime2;
    return {first, seed + prime2, seed, seed - prime1};
  }

  UNHASH_HOST_DEVICE static void absorb(auto& state, const auto& word, std::uint32_t position,
                                        std::uint32_t length) {
    const auto product = word * prime2;
    if (position >= length / 32 * 32) {
      state[0] = rotate_left<Word>(state[0] ^ scramble(product), 27) * prime1 + prime4;
    } else if (position % 32 == 0) {
      state[0] = scramble(state[0] + product);
    } else if (position % 32 == 8) {
      state[1] = scramble(state[1] + product);
    } else if (position % 32 == 16) {
      state[2] = scramble(state[2] + product);
    } else {
      state[3] = scramble(state[3] + product);
      if (length - position < 40) state[0] = merge(state) + Word{length};
    }
  }

  template <class Value>
  UNHASH_HOST_DEVICE static Value finish(const auto& state, Value rest, std::uint32_t length) {
    Value hash = state[0];
    if (length % 8 >= 4) {
      hash = rotate_left<Word>(hash ^ (rest & Word{0xFFFFFFFF}) * prime1, 23) * prime2 + prime3;
      rest = rest >> 32;
    }
    UNHASH_UNROLL
    for (std::uint32_t byte = 0; byte < 3; ++byte) {
      if (byte == length % 4) break;
      hash = rotate_left<Word>(hash ^ ((rest >> 8 * byte) & Word{0xFF}) * prime5, 11) * prime1;
    }
    hash = (hash ^ (hash >> 33)) * prime2;
    hash = (hash ^ (hash >> 29)) * prime3;
    return hash ^ (hash >> 32);
  }

  template <class Value>
  UNHASH_HOST_DEVICE static Value scramble(const Value& value) {
    return rotate_left<Word>(value, 31) * prime1;
  }

  template <class Value>
  UNHASH_HOST_DEVICE static Value merge(const std::array<Value, 4>& state) {
    Value hash = rotate_left<Word>(state[0], 1) + rotate_left<Word>(state[1], 7) +
                 rotate_left<Word>(state[2], 12) + rotate_left<Word>(state[3], 18);
    UNHASH_UNROLL
    for (const Value& accumulator : state) {
      hash = (hash ^ scramble(accumulator * prime2)) * prime1 + prime4;
    }
    return hash;
  }
};

}  // namespace unhash::algorithms
