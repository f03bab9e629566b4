#pragma once

#include "hash/algorithms/arithmetic.h"

namespace unhash::algorithms {

// Yann Collet's XXH64. Its registers are the four accumulators, and the hash that they merge into.
struct Xxh64 {
  using Word = std::uint64_t;
  static constexpr int registers = 5;
  static constexpr bool bytewise = false;
  static constexpr bool looks_ahead = true;

  static constexpr Word prime1 = 0x9E3779B185EBCA87;
  static constexpr Word prime2 = 0xC2B2AE3D27D4EB4F;
  static constexpr Word prime3 = 0x165667B19E3779F9;
  static constexpr Word prime4 = 0x85EBCA77C2B2AE63;
  static constexpr Word prime5 = 0x27D4EB2F165667C5;

  Word seed = 0;
  // The last steps are one to one, so a search for whole hashes undoes them on those instead.
  // It is a flag, but a GPU is slow to read a single byte of its constants.
  std::uint32_t takes_last_steps = 1;

  // Only a text's length tells whether the words after a stripe start another, so here they wait
  // in the three registers after the accumulators.
  struct Opening {
    using Word = Xxh64::Word;
    static constexpr int registers = 7;
    static constexpr bool bytewise = false;

    Word seed = 0;

    UNHASH_HOST_DEVICE std::array<Word, 7> start(std::uint32_t /*length*/) const {
      return {seed + prime1 + prime2, seed + prime2, seed, seed - prime1};
    }

    UNHASH_HOST_DEVICE static void absorb(auto& state, Word word, std::uint32_t position,
                                          std::uint32_t /*length*/) {
      UNHASH_UNROLL
      for (unsigned i = 0; i < 3; ++i) state[4 + i] = position % 32 == 8 * i ? word : state[4 + i];
      if (position % 32 != 24) return;
      UNHASH_UNROLL
      for (unsigned i = 0; i < 4; ++i) accumulate(state, i, i < 3 ? state[4 + i] : word, false);
    }
  };

  UNHASH_HOST_DEVICE Opening opening() const { return {seed}; }

  UNHASH_HOST_DEVICE std::array<Word, 5> settle(const std::array<Word, 7>& opened,
                                                std::uint32_t position,
                                                std::uint32_t length) const {
    std::array<Word, 5> state = {opened[0], opened[1], opened[2], opened[3],
                                 length < 32 ? seed + prime5 + length : 0};
    const std::uint32_t stripe = position / 32 * 32;
    if (length >= 32 && length - stripe < 32) {
      UNHASH_UNROLL
      for (unsigned i = 0; i < 4; ++i) seal(state, i);
      merge(state, length);
    }
    UNHASH_UNROLL
    for (unsigned i = 0; i < 3; ++i) {
      if (stripe + 8 * i + 8 <= position) absorb(state, opened[4 + i], stripe + 8 * i, length);
    }
    return state;
  }

  UNHASH_HOST_DEVICE std::array<Word, 5> start(std::uint32_t length) const {
    return settle(opening().start(length), 0, length);
  }

  UNHASH_HOST_DEVICE static void absorb(auto& state, const auto& word, std::uint32_t position,
                                        std::uint32_t length) {
    const std::uint32_t stripes_left = length / 32 - position / 32;
    const bool is_last = stripes_left == 1;
    if (stripes_left == 0) {
      state[4] = stir(with_word(state[4], word));
    } else if (position % 32 == 0) {
      accumulate(state, 0, word, is_last);
    } else if (position % 32 == 8) {
      accumulate(state, 1, word, is_last);
    } else if (position % 32 == 16) {
      accumulate(state, 2, word, is_last);
    } else {
      accumulate(state, 3, word, is_last);
      if (is_last) merge(state, length);
    }
  }

  // A bit for each accumulator that takes one of the `count` words from `position` on.
  UNHASH_HOST_DEVICE static unsigned takers_of(std::uint32_t count, std::uint32_t position,
                                               std::uint32_t length) {
    const std::uint32_t first = position / 8;
    const unsigned run = ((1U << std::min(std::min(count, 4U), length / 32 * 4 - first)) - 1)
                         << first % 4;
    return run | run >> 4;
  }

  // Where texts differ only in the `count` words from `position` on, an accumulator that takes none
  // of those ends alike in all. This seals it at once, and `finish_with` then passes it by.
  UNHASH_HOST_DEVICE static void look_ahead(std::array<Word, 5>& state, auto later_words,
                                            std::uint32_t count, std::uint32_t position,
                                            std::uint32_t length) {
    const unsigned varying = takers_of(count, position, length);
    const std::uint32_t later = position / 8 + count;
    UNHASH_KEEP_LOOP
    for (std::uint32_t stripe = later / 4; stripe < length / 32; ++stripe) {
      UNHASH_UNROLL
      for (unsigned i = 0; i < 4; ++i) {
        if (4 * stripe + i < later) continue;
        const Word word = later_words.next();
        if ((varying >> i & 1) == 0) accumulate(state, i, word, stripe + 1 == length / 32);
      }
    }
  }

  template <class Value, class Words>
  UNHASH_HOST_DEVICE Value finish_with(std::array<Value, 5>& state, Words& words,
                                       std::uint32_t position, std::uint32_t length) const {
    std::uint32_t in_stripe = position % 32;
    if (length / 32 != position / 32) {
      finish_stripes(state, words, position, length);
      in_stripe = 0;
    }
    UNHASH_KEEP_LOOP
    for (; in_stripe + 8 <= length % 32; in_stripe += 8) {
      state[4] = words.next([&](const auto& word) { return stir(with_word(state[4], word)); });
    }
    return last_steps(
        words.rest([&](const auto& rest) { return with_rest(state[4], rest, length); }));
  }

  template <class Value, class Words>
  UNHASH_HOST_DEVICE static void finish_stripes(std::array<Value, 5>& state, Words& words,
                                                std::uint32_t position, std::uint32_t length) {
    unsigned varying = ~0U;
    if constexpr (Words::has_suffix) varying = takers_of(words.item_words(), position, length);
    // The accumulators before this place in the last stripe were sealed by `settle` or `absorb`.
    std::uint32_t in_stripe = position % 32;
    UNHASH_KEEP_LOOP
    for (std::uint32_t stripes = length / 32 - position / 32;; in_stripe = 0) {
      UNHASH_UNROLL
      for (unsigned i = 0; i < 4; ++i) {
        if (in_stripe > 8 * i && i != 3) continue;
        if (varying >> i & 1) {
          state[i] = words.next(
              [&](const auto& word) { return scramble(multiply_add(word, prime2, state[i])); });
        } else if constexpr (Words::has_suffix) {
          words.skip_in_suffix();
        }
      }
      if (--stripes == 0) break;
    }
    UNHASH_UNROLL
    for (unsigned i = 0; i < 4; ++i) {
      if (Words::has_suffix ? varying >> i & 1 : in_stripe <= 8 * i || i == 3) seal(state, i);
    }
    merge(state, length);
  }

  template <class Value>
  UNHASH_HOST_DEVICE Value finish(const std::array<Value, 5>& state, const Value& rest,
                                  std::uint32_t length) const {
    return last_steps(with_rest(state[4], rest, length));
  }

  // Takes the bytes after the last whole word, and stops short of the last steps.
  template <class Value>
  UNHASH_HOST_DEVICE static Value with_rest(Value hash, const auto& rest, std::uint32_t length) {
    if (length % 8 >= 4) {
      hash = hash ^ (rest & Word{0xFFFFFFFF}) * prime1;
      hash = multiply_add(rotate_left<Word>(hash, 23), prime2, prime3);
    }
    if (length % 4 == 0) return before_turn(hash);
    UNHASH_UNROLL
    for (std::uint32_t byte = 0; byte < 3; ++byte) {
      hash = hash ^ byte_of_rest(rest, (length & 4) + byte) * prime5;
      if (byte == 2 || byte + 1 == length % 4) break;
      hash = turn(hash);
    }
    return hash;
  }

  template <class Value>
  UNHASH_HOST_DEVICE Value last_steps(const Value& hash) const {
    return takes_last_steps ? avalanche(turn(hash)) : hash;
  }

  // What follows each of the last bytes. Three texts in four end with it.
  template <class Value>
  UNHASH_HOST_DEVICE static Value turn(const Value& hash) {
    return rotate_left<Word>(hash, 11) * prime1;
  }

  template <class Value>
  UNHASH_HOST_DEVICE static Value before_turn(const Value& hash) {
    constexpr Word inverse = multiplicative_inverse(prime1);
    return rotate_left<Word>(hash * inverse, 64 - 11);
  }

  template <class Value>
  UNHASH_HOST_DEVICE static Value avalanche(Value hash) {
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

  UNHASH_HOST_DEVICE static void accumulate(auto& state, unsigned i, const auto& word,
                                            bool is_last) {
    state[i] = scramble(multiply_add(word, prime2, state[i]));
    if (is_last) seal(state, i);
  }

  // An accumulator's own share of the merge is done as soon as it has its last word, so that texts
  // which begin alike share it.
  UNHASH_HOST_DEVICE static void seal(auto& state, unsigned i) {
    state[4] = state[4] + rotate_left<Word>(state[i], 6 * i + (i < 2 ? 1 : 0));  // 1, 7, 12 and 18.
    state[i] = scramble(state[i] * prime2);
  }

  UNHASH_HOST_DEVICE static void merge(auto& state, std::uint32_t length) {
    UNHASH_UNROLL
    for (unsigned i = 0; i < 4; ++i) {
      state[4] = multiply_add(state[4] ^ state[i], prime1, prime4 + (i == 3 ? length : 0));
    }
  }

  // The two steps that take a word after the last stripe.
  UNHASH_HOST_DEVICE static auto with_word(const auto& hash, const auto& word) {
    return hash ^ scramble(word * prime2);
  }
  UNHASH_HOST_DEVICE static auto stir(const auto& hash) {
    return multiply_add(rotate_left<Word>(hash, 27), prime1, prime4);
  }
};

struct Xxh64Kind : MadeFromSeed<Xxh64> {
  static constexpr Algorithm traits = {.word = "xxh64", .state_bits = 64, .work = {3, 60, false}};
};

}  // namespace unhash::algorithms
