#pragma once

#include <array>
#include <bit>
#include <type_traits>

#include "search/engine/box.h"
#include "search/engine/lanes.h"

// Reads the names of a box from any byte on, for algorithms that take whole blocks. A name is in
// memory only as its pieces, so each piece is shifted to its place and laid over the block.
namespace unhash::engine {

// A cursor on the words of a text: `get()` gives one, `skip()` moves on to the next, and `at` gives
// any of the `count` that the text has, or else zero. For items, that zero must lie in their
// margin.
template <class Word>
struct PackedWords {
  const Word* words;

  UNHASH_HOST_DEVICE Word get() const { return *words; }
  UNHASH_HOST_DEVICE void skip() { ++words; }
  // The place comes in two parts, as a GPU adds a constant one for free.
  UNHASH_HOST_DEVICE Word at(int first, int step, std::uint32_t count) const {
    return static_cast<std::uint32_t>(first + step) < count ? words[first + step] : 0;
  }
};

// The words of a text that is moved up by `shift` bytes, from the second on.
template <class Word, class Words>
class ShiftedWords {
 public:
  UNHASH_HOST_DEVICE ShiftedWords(const Words& words, std::uint32_t shift)
      : words_(words), last_(words.get()), shift_(shift) {}

  UNHASH_HOST_DEVICE auto next() {
    const auto earlier = last_;
    words_.skip();
    last_ = words_.get();
    return shift_in<Word>(earlier, last_, shift_);
  }

 private:
  Words words_;
  decltype(words_.get()) last_;
  std::uint32_t shift_;
};

// Calls `work` with `shift`. A GPU moves a 64-bit word as two halves, and within this branch it
// knows which of them go where.
template <class Word>
UNHASH_HOST_DEVICE void with_shift(std::uint32_t shift, const auto& work) {
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(Word) == 8) return shift < 4 ? work(shift & 3) : work(shift & 3 | 4);
#endif
  work(shift);
}

// Text i of a row's head: those of its digits, and then the first of its frame.
UNHASH_HOST_DEVICE PackedText head_text(const BatchView& view, const Box& box, std::uint32_t row,
                                        const Frame& frame, std::uint32_t i) {
  if (i == box.digits) return *view.pooled<PackedText>(frame.first_text);
  const Digit digit = view.digits[box.first_digit + i];
  const std::uint32_t place = digit.count == 1 ? 0 : row / digit.weight % digit.count;
  return *view.pooled<PackedText>(digit.first_text + place);
}

// The block starts `offset` bytes into the piece, or before it if that is negative.
template <class Word, class Value, std::size_t size, class Words>
UNHASH_HOST_DEVICE void overlay(std::array<Value, size>& block, int offset, const Words& words,
                                int length) {
  constexpr int bytes = sizeof(Word);
  constexpr int group = size < 4 ? size : 4;
  const int first = (offset - 1) >> std::countr_zero(sizeof(Word));
  const std::uint32_t count = static_cast<std::uint32_t>(length + bytes - 1) / bytes;
  const auto word = [&](int step) {
    if constexpr (HasLanes<Value>) {
      return words.at(first, step, count);
    } else {
      return Value(pack_of(words.at(first, step, count), 0));
    }
  };
  const auto lay = [&](std::uint32_t shift) {
    UNHASH_UNROLL
    for (int begin = 0; begin < static_cast<int>(size); begin += group) {
      if (offset <= -bytes * (begin + group) || offset - length >= -bytes * begin) continue;
      Value earlier = word(begin);
      UNHASH_UNROLL
      for (int i = begin; i < begin + group; ++i) {
        const Value next = word(i + 1);
        block[i] = block[i] | shift_in<Word>(earlier, next, shift);
        earlier = next;
      }
    }
  };
  if constexpr (std::is_same_v<Words, PackedWords<Word>>) {
    lay(-offset & (bytes - 1));
  } else {
    with_shift<Word>(-offset & (bytes - 1), lay);
  }
}

// Some items as they stand in such a block, which is shorter than their margin. It takes no
// branch: a block that misses them is read from the margin.
template <class Word, class Value, std::size_t size, class Words>
UNHASH_HOST_DEVICE std::array<Value, size> items_in_block(int offset, const Words& items,
                                                          int length) {
  constexpr int bytes = sizeof(Word);
  constexpr int reach = size + 1;
  const std::uint32_t count = static_cast<std::uint32_t>(length + bytes - 1) / bytes;
  const std::uint32_t end = ((offset - 1) >> std::countr_zero(sizeof(Word))) + reach;
  const auto word = [&](int step) {
    return items.at(static_cast<int>(std::min(end, count + reach)), step - reach, count);
  };
  std::array<Value, size> block;
  with_shift<Word>(-offset & (bytes - 1), [&](std::uint32_t shift) {
    UNHASH_UNROLL
    for (int i = 0; i < int{size}; ++i) block[i] = shift_in<Word>(word(i), word(i + 1), shift);
  });
  return block;
}

// The names of one row with items of one length. Offsets count from the start of a name.
template <class Word>
struct RowText {
  const BatchView& view;
  const Box& box;
  Frame frame;
  std::uint32_t row;
  int head_length;
  int item_length;

  // Lays all but the items over a block.
  template <std::size_t size>
  UNHASH_HOST_DEVICE void add_fixed(std::array<Word, size>& block, int offset) const {
    const bool has_head = offset < head_length;
    if (!has_head) offset -= head_length;
    UNHASH_KEEP_LOOP
    for (std::uint32_t i = has_head ? 0 : box.digits + 1;
         i <= box.digits + frame.holes && offset > -static_cast<int>(sizeof block); ++i) {
      const bool in_head = i <= box.digits;
      const PackedText text = in_head ? head_text(view, box, row, frame, i)
                                      : *view.pooled<PackedText>(frame.first_text + i - box.digits);
      if (!in_head) offset -= item_length;
      const int length = static_cast<int>(text.length);
      if (length != 0 && offset < length) {
        overlay<Word>(block, offset, PackedWords<Word>{view.pooled<Word>(text.first_word)}, length);
      }
      offset -= length;
    }
  }

  template <class Value, std::size_t size, class Words>
  UNHASH_HOST_DEVICE void add_items(std::array<Value, size>& block, int offset,
                                    const Words& items) const {
    offset -= head_length;
    // The first hole is outside the loop, which spares a GPU from copying the block beforehand.
    overlay<Word>(block, frame.holes == 0 ? -static_cast<int>(sizeof(Word) * size) : offset, items,
                  item_length);
    UNHASH_KEEP_LOOP
    for (std::uint32_t hole = 1; hole < frame.holes; ++hole) {
      offset -=
          item_length + static_cast<int>(view.pooled<PackedText>(frame.first_text + hole)->length);
      overlay<Word>(block, offset, items, item_length);
    }
  }
};

}  // namespace unhash::engine
