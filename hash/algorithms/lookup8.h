#pragma once

#include "hash/algorithms/arithmetic.h"

namespace unhash::algorithms {

// Bob Jenkins' lookup8.
struct Lookup8 : LengthComesLast<Lookup8> {
  using Word = std::uint64_t;
  static constexpr int registers = 3;
  static constexpr bool bytewise = false;

  Word seed = 0;

  UNHASH_HOST_DEVICE std::array<Word, 3> start(std::uint32_t /*length*/) const {
    return {seed, seed, 0x9E3779B97F4A7C13};
  }

  UNHASH_HOST_DEVICE static void absorb(auto& state, const auto& word, std::uint32_t position,
                                        std::uint32_t /*length*/) {
    add(state, word, position);
    if (position % 24 == 16) mix(state);
  }

  // The lowest byte of the third word is kept for the length.
  template <class Value>
  UNHASH_HOST_DEVICE static Value finish(auto state, const Value& rest, std::uint32_t length) {
    add(state, length % 24 >= 16 ? Value(rest << 8) : rest, length / 8 * 8);
    state[2] = state[2] + Word{length};
    mix(state);
    return state[2];
  }

  UNHASH_HOST_DEVICE static void add(auto& state, const auto& word, std::uint32_t position) {
    if (position % 24 == 0) state[0] = state[0] + word;
    if (position % 24 == 8) state[1] = state[1] + word;
    if (position % 24 == 16) state[2] = state[2] + word;
  }

  // The shifts of the four passes are the bytes of three words, so that the loop can stay a loop.
  UNHASH_HOST_DEVICE static void mix(auto& state) {
    auto& [a, b, c] = state;
    UNHASH_KEEP_LOOP
    for (unsigned pass = 0; pass < 32; pass += 8) {
      a = (a - b - c) ^ (c >> (0x0C23262BU >> pass & 63));
      b = (b - c - a) ^ (a << (0x12311709U >> pass & 63));
      c = (c - a - b) ^ (b >> (0x160B0508U >> pass & 63));
    }
  }
};

struct Lookup8Kind : MadeFromSeed<Lookup8> {
  static constexpr Algorithm traits = {
      .word = "lookup8", .state_bits = 64, .work = {5, 100, false}};
};

}  // namespace unhash::algorithms
