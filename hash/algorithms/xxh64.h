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
  // The avalanche is one to one, so a search for whole hashes undoes it on them instead.
  bool avalanches = true;

  // Only a text's length tells whether the words after a stripe start another, so here they wait in
  // the last three registers.
  struct Opening {
    using Word = Xxh64::Word;
    static constexpr int registers = 7;
    static constexpr bool bytewise = false;

    Word seed = 0;

    UNHASH_HOST_DEVICE std::array<Word, 7> start(std::uint32_t /*length*/) const {
      const auto [a, b, c, d] = Xxh64{seed}.start(32);
      return {a, b, c, d};
    }

    UNHASH_HOST_DEVICE static void absorb(auto& state, Word word, std::uint32_t position,
                                          std::uint32_t /*length*/) {
      UNHASH_UNROLL
      for (std::uint32_t i = 0; i < 3; ++i)
        state[4 + i] = position % 32 == 8 * i ? word : state[4 + i];
      if (position % 32 != 24) return;
      UNHASH_UNROLL
      for (int i = 0; i < 4; ++i) accumulate(state[i], i < 3 ? state[4 + i] : word);
    }
  };

  UNHASH_HOST_DEVICE Opening opening() const { return {seed}; }

  UNHASH_HOST_DEVICE std::array<Word, 4> settle(const std::array<Word, 7>& opened,
                                                std::uint32_t position,
                                                std::uint32_t length) const {
    std::array<Word, 4> state = {opened[0], opened[1], opened[2], opened[3]};
    const bool in_tail = position / 32 == length / 32;
    if (in_tail) state[0] = length < 32 ? start(length)[0] : merge(state, length);
    UNHASH_UNROLL
    for (std::uint32_t i = 0; i < 3; ++i) {
      if (i == position % 32 / 8) break;
      in_tail ? fold(state[0], opened[4 + i]) : accumulate(state[i], opened[4 + i]);
    }
    return state;
  }

  UNHASH_HOST_DEVICE std::array<Word, 4> start(std::uint32_t length) const {
    const Word first = length < 32 ? seed + prime5 + length : seed + prime1 + prime2;
    return {first, seed + prime2, seed, seed - prime1};
  }

  UNHASH_HOST_DEVICE static void absorb(auto& state, const auto& word, std::uint32_t position,
                                        std::uint32_t length) {
    if (position / 32 == length / 32) {
      fold(state[0], word);
    } else if (position % 32 == 0) {
      accumulate(state[0], word);
    } else if (position % 32 == 8) {
      accumulate(state[1], word);
    } else if (position % 32 == 16) {
      accumulate(state[2], word);
    } else {
      accumulate(state[3], word);
      if (length - position < 40) state[0] = merge(state, length);
    }
  }

  UNHASH_HOST_DEVICE static void absorb_all(auto& state, auto& words, std::uint32_t position,
                                            std::uint32_t length) {
    if (position / 32 != length / 32) {
      UNHASH_KEEP_LOOP
      do {
        if (position % 32 < 8) accumulate(state[0], words.next());
        if (position % 32 < 16) accumulate(state[1], words.next());
        if (position % 32 < 24) accumulate(state[2], words.next());
        accumulate(state[3], words.next());
        position = position / 32 * 32 + 32;
      } while (position + 32 <= length);
      state[0] = merge(state, length);
    }
    UNHASH_KEEP_LOOP
    for (; position + 8 <= length; position += 8) fold(state[0], words.next());
  }

  template <class Value>
  UNHASH_HOST_DEVICE Value finish(const auto& state, Value rest, std::uint32_t length) const {
    Value hash = state[0];
    if (length % 8 >= 4) {
      hash = hash ^ (rest & Word{0xFFFFFFFF}) * prime1;
      hash = multiply_add(rotate_left<Word>(hash, 23), prime2, prime3);
      rest = rest >> 32;
    }
    UNHASH_UNROLL
    for (std::uint32_t byte = 0; byte < 3; ++byte) {
      if (byte == length % 4) break;
      hash = rotate_left<Word>(hash ^ ((rest >> 8 * byte) & Word{0xFF}) * prime5, 11) * prime1;
    }
    if (!avalanches) return hash;
    hash = (hash ^ (hash >> 33)) * prime2;
    hash = (hash ^ (hash >> 29)) * prime3;
    return hash ^ (hash >> 32);
  }

  static Word before_avalanche(Word hash) {
    hash = unshift<Word>(hash, 32) * multiplicative_inverse(prime3);
    return unshift<Word>(unshift<Word>(hash, 29) * multiplicative_inverse(prime2), 33);
  }

  template <class Value>
  UNHASH_HOST_DEVICE static Value scramble(const Value& value) {
    return rotate_left<Word>(value, 31) * prime1;
  }

  // A word of a stripe.
  UNHASH_HOST_DEVICE static void accumulate(auto& accumulator, const auto& word) {
    accumulator = scramble(multiply_add(word, prime2, accumulator));
  }

  // A word after the last stripe.
  UNHASH_HOST_DEVICE static void fold(auto& hash, const auto& word) {
    hash = multiply_add(rotate_left<Word>(hash ^ scramble(word * prime2), 27), prime1, prime4);
  }

  template <class Value>
  UNHASH_HOST_DEVICE static Value merge(const std::array<Value, 4>& state, std::uint32_t length) {
    Value hash = rotate_left<Word>(state[0], 1) + rotate_left<Word>(state[1], 7) +
                 rotate_left<Word>(state[2], 12) + rotate_left<Word>(state[3], 18);
    UNHASH_UNROLL
    for (int i = 0; i < 4; ++i) {
      hash =
          multiply_add(hash ^ scramble(state[i] * prime2), prime1, prime4 + (i == 3 ? length : 0));
    }
    return hash;
  }
};

}  // namespace unhash::algorithms
