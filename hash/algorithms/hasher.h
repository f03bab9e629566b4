#pragma once

#include <algorithm>
#include <cstring>
#include <string_view>

#include "hash/algorithms/arithmetic.h"

namespace unhash::algorithms {

template <class A>
concept Linear = A::linear;
template <class A>
concept Reversible = requires(A algorithm) {
  algorithm.reversed();
};
template <class A>
concept HasOpening = requires(A algorithm) {
  algorithm.opening();
};
template <class A>
concept LooksAhead = A::looks_ahead;
template <class A>
concept Salted = requires(A algorithm) {
  algorithm.salt;
};
template <class A>
concept ReadsText = A::reads_text;
template <class A>
concept BranchesOnBytes = ReadsText<A> && !requires {
  requires !A::branches_on_bytes;
};
template <class A>
concept Blockwise = A::block_words >
0;
template <class A>
concept TakesBlocks = Blockwise<A> || ReadsText<A>;

// A hash under way. If `Value` is a vector, it is the hashes of several texts of one length.
template <class A, class Value = typename A::Word>
struct Hasher {
  using Word = typename A::Word;
  static constexpr std::uint32_t word_bytes = sizeof(Word);

  std::array<Value, A::registers> state;
  // Bytewise algorithms use none of these, but for a salted one the position.
  Value pending;           // The bytes since the last whole word.
  std::uint32_t position;  // Bytes taken; with a salt, only whether any were.
  std::uint32_t length;    // Of the whole text.

  // Takes the low `count` bytes of `chunk`, from one to a whole word. Its other bytes must be zero.
  template <class Chunk>
  UNHASH_HOST_DEVICE void append(const A& algorithm, const Chunk& chunk, std::uint32_t count) {
    if constexpr (A::bytewise) {
      UNHASH_UNROLL
      for (std::uint32_t byte = 0; byte < word_bytes; ++byte) {
        algorithm.step(state, (chunk >> 8 * byte) & Word{0xFF});
        if constexpr (Salted<A>) {
          if (byte == 0 && position == 0) algorithm.add_salt(state);
          position = 1;
        }
        if (byte + 1 == count) break;
      }
    } else {
      const std::uint32_t held = position % word_bytes;
      pending = pending | (chunk << 8 * held);
      if (held + count >= word_bytes) {
        algorithm.absorb(state, pending, position - held, length);
        // Two shifts, since one by the whole width is undefined.
        pending = Value(chunk >> 8 >> 8 * (word_bytes - 1 - held));
      }
      position += count;
    }
  }

  UNHASH_HOST_DEVICE Value finish(const A& algorithm) const {
    if constexpr (A::bytewise) {
      return algorithm.finish(state);
    } else {
      return algorithm.finish(state, pending, length);
    }
  }

  // Takes all that is left of the text from the last whole word on, if not `bytewise`. Each
  // `words.next(use)` gives a whole word to `use`, and then `words.rest(use)` the bytes left over.
  UNHASH_HOST_DEVICE Value finish_with(const A& algorithm, auto words) {
    position -= position % word_bytes;
    if constexpr (requires { algorithm.finish_with(state, words, position, length); }) {
      return algorithm.finish_with(state, words, position, length);
    } else {
      const auto as_it_is = [](const auto& word) { return word; };
      UNHASH_KEEP_LOOP
      for (; position + word_bytes <= length; position += word_bytes) {
        algorithm.absorb(state, words.next(as_it_is), position, length);
      }
      return algorithm.finish(state, words.rest(as_it_is), length);
    }
  }
};

template <class A>
UNHASH_HOST_DEVICE Hasher<A> start_hash(const A& algorithm, std::uint32_t length) {
  return {algorithm.start(length), 0, 0, length};
}

// A text in memory, as an algorithm that reads its text sees it.
template <class Word>
struct PlainText {
  const char* bytes;
  int length;

  explicit PlainText(std::string_view text)
      : bytes(text.data()), length(static_cast<int>(text.size())) {}

  // The words from any byte on, with zeros before and after the text.
  template <std::size_t count>
  UNHASH_HOST_DEVICE std::array<Word, count> read(int offset) const {
    std::array<Word, count> words{};
    const int begin = std::max(offset, 0);
    const int end = std::min(offset + static_cast<int>(sizeof words), length);
    char* const to = reinterpret_cast<char*>(words.data());
    if (begin < end) std::memcpy(to + (begin - offset), bytes + begin, end - begin);
    return words;
  }
  // Gives the same words to `use`. Where many texts share them, it may be given plain integers.
  template <std::size_t count>
  UNHASH_HOST_DEVICE void read(int offset, const auto& use) const {
    use(read<count>(offset));
  }
};

template <class A>
Hasher<A> hasher_after(const A& algorithm, std::string_view text) {
  using Word = typename A::Word;
  auto hasher = start_hash(algorithm, static_cast<std::uint32_t>(text.size()));
  while (!text.empty()) {
    const auto count = static_cast<std::uint32_t>(std::min(text.size(), sizeof(Word)));
    hasher.append(algorithm, leading_word<Word>(text), count);
    text.remove_prefix(count);
  }
  return hasher;
}

template <class A>
typename A::Word hash_text(const A& algorithm, std::string_view text) {
  return hasher_after(algorithm, text).finish(algorithm);
}

template <ReadsText A>
typename A::Word hash_text(const A& algorithm, std::string_view text) {
  return algorithm.hash(PlainText<typename A::Word>(text));
}

}  // namespace unhash::algorithms
