#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "base/portable.h"
#include "hash/function.h"

// Each algorithm is a struct of constants whose functions are templates over the type of a value,
// so that one definition serves a plain integer, a CPU's vector and a GPU thread's registers.
// It has a `Word`, a number of `registers` of state, `start`, `finish`, and one of:
//
//   step(state, byte)                       if it is `bytewise`
//   absorb(state, word, position, length)   for each whole word; `finish` gets the bytes left over
//
// One that runs backwards has `reversed()`, an algorithm whose step undoes its own. One that is
// `linear` has `combine`, which joins the states of two texts.
//
// Two kinds of algorithm take a text otherwise. One that `reads_text` has only `hash(text)`, which
// reads the text wherever it likes. It hashes one text at a time, unless it says that it never
// `branches_on_bytes`. One that has `block_words` takes padded blocks, as Md5 shows.
//
// Where a result is wider than a word, `finish` gives one word of it, and `whole_result` all.
// Where a digest has 128 bits or more, `second_half` gives its next 64.
//
// Beside it stands a *kind*: its `traits`, and `make`, which builds it from a function's constants.
//
// Two things are optional, for speed. `finish_with` does what the Hasher's does. `opening()`
// is an algorithm for the start of a text of unknown length, whose state `settle` then converts.
namespace unhash::algorithms {

template <class Word, class Value>
UNHASH_HOST_DEVICE Value rotate_left(const Value& value, unsigned count) {
  return (value << count) | (value >> (8 * unsigned{sizeof(Word)} - count));
}

UNHASH_HOST_DEVICE auto multiply_add(const auto& value, std::uint64_t factor, auto addend) {
  return value * factor + addend;
}

// value + addend, given a factor that is 1. Only a GPU's lanes do multiply.
UNHASH_HOST_DEVICE auto add_by_multiplying(const auto& value, std::uint32_t /*one*/,
                                           const auto& addend) {
  return value + addend;
}

// One byte of a 64-bit word whose top byte is zero.
UNHASH_HOST_DEVICE auto byte_of_rest(const auto& rest, std::uint32_t index) {
  return (rest >> 8 * index) & std::uint64_t{0xFF};
}

// The first bytes of `text` that fit a word, lowest first.
template <class Word>
constexpr Word leading_word(std::string_view text) {
  Word word = 0;
  for (std::size_t i = std::min(text.size(), sizeof(Word)); i-- > 0;) {
    word = word << 8 | static_cast<std::uint8_t>(text[i]);
  }
  return word;
}

// Undoes x ^= x >> shift.
template <class Word, class Value>
UNHASH_HOST_DEVICE Value unshift(Value value, unsigned shift) {
  for (; shift < 8 * sizeof(Word); shift *= 2) value = value ^ (value >> shift);
  return value;
}

// Inverts an odd number by Newton's method. Each round doubles the bits that are right.
template <class Word>
constexpr Word multiplicative_inverse(Word odd) {
  Word inverse = odd;
  for (int round = 0; round < 5; ++round) inverse *= 2 - odd * inverse;
  return inverse;
}

// What the algorithms that keep one word of state have in common.
template <class StateWord, bool takes_bytes = true>
struct OneRegister {
  using Word = StateWord;
  static constexpr int registers = 1;
  static constexpr bool bytewise = takes_bytes;

  Word seed = 0;

  UNHASH_HOST_DEVICE std::array<Word, 1> start(std::uint32_t /*length*/) const { return {seed}; }
  UNHASH_HOST_DEVICE static auto finish(const auto& state) { return state[0]; }
  // The state that `finish` turned into `hash`.
  static constexpr Word unfinish(Word hash) { return hash; }
};

// An algorithm that needs a text's length only to finish is its own opening.
template <class A>
struct LengthComesLast {  // NOLINT(bugprone-crtp-constructor-accessibility): an aggregate.
  UNHASH_HOST_DEVICE A opening() const { return static_cast<const A&>(*this); }
  UNHASH_HOST_DEVICE static auto settle(const auto& state, std::uint32_t /*position*/,
                                        std::uint32_t /*length*/) {
    return state;
  }
};

// The `make` of a kind whose only constant is its seed.
template <class A>
struct MadeFromSeed {
  template <class>
  static A make(const HashFunction& function) {
    A algorithm;
    algorithm.seed = static_cast<typename A::Word>(function.seed);
    return algorithm;
  }
};

// Low bits never depend on high ones, so these run backwards even when they are truncated.
inline bool has_odd_multiplier(const HashFunction& function) {
  return function.multiplier % 2 == 1;
}

}  // namespace unhash::algorithms
