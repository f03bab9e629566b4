#pragma once

#include <array>
#include <memory>

#include "hash/algorithms/hasher.h"
#include "search/engine/name_text.h"

// What row.h does, for the algorithms that take blocks or read their text. All of a row's names but
// their items is laid out once, with zeros in the holes, so that each name only adds its item.
namespace unhash::engine {

using algorithms::Blockwise;
using algorithms::BranchesOnBytes;
using algorithms::ReadsText;
using algorithms::TakesBlocks;

// A layout is made of blocks. Whatever lies past the last is put together again for each name.
constexpr int layout_block_bytes = 64;
constexpr int layout_bytes = 10 * layout_block_bytes;
template <class Word>
using LayoutBlock = std::array<Word, layout_block_bytes / sizeof(Word)>;

// A row, ready for items of one length. Offsets count from the start of a name.
template <class A>
struct BlockAtHole {
  using Word = typename A::Word;
  static constexpr std::size_t word_bytes = sizeof(Word);

  std::array<Word, A::registers> chain;  // After the head's whole blocks.
  int head_length;
  int length;
  const Word* layout;
  int layout_end;
  // It has one hole, and all else is in the layout: as one short block, if it is `Blockwise`.
  bool is_plain;

  // An algorithm that reads its text may start a read before it.
  UNHASH_HOST_DEVICE int layout_begin() const {
    return Blockwise<A> ? head_length & -layout_block_bytes : -layout_block_bytes;
  }

  // The words from an offset in the layout that is a multiple of 16.
  template <std::size_t size>
  UNHASH_HOST_DEVICE std::array<Word, size> aligned_words(int offset) const {
    const Word* first = std::assume_aligned<16>(
        layout + static_cast<std::uint32_t>(offset - layout_begin()) / word_bytes);
    std::array<Word, size> words;
    UNHASH_UNROLL
    for (std::size_t i = 0; i < size; ++i) words[i] = first[i];
    return words;
  }

  // The same from any offset past the layout's first byte.
  template <std::size_t size>
  UNHASH_HOST_DEVICE std::array<Word, size> words_from(int offset) const {
    if (offset % 16 == 0) return aligned_words<size>(offset);
    const std::uint32_t place = offset - layout_begin();
    const Word* earlier = layout + (place - 1) / word_bytes;
    std::array<Word, size> words;
    with_shift<Word>(-place % word_bytes, [&](std::uint32_t shift) {
      UNHASH_UNROLL
      for (std::size_t i = 0; i < size; ++i)
        words[i] = shift_in<Word>(earlier[i], earlier[i + 1], shift);
    });
    return words;
  }
};

// All that stands in a block but the items: the texts, and any padding.
template <class A>
UNHASH_HOST_DEVICE auto gather_block(const RowText<typename A::Word>& text, int offset,
                                     [[maybe_unused]] int length) {
  LayoutBlock<typename A::Word> block{};
  text.add_fixed(block, offset);
  if constexpr (Blockwise<A>) A::pad(block, offset, length);
  return block;
}

template <class A>
class BlockRowHasher {
 public:
  using Word = typename A::Word;

  UNHASH_HOST_DEVICE BlockRowHasher(const A& algorithm, const BatchView& view, const Box& box,
                                    std::uint32_t number)
      : number_(number), frame_(*view.pooled<Frame>(box.first_frame + number % box.frames)) {
    UNHASH_KEEP_LOOP
    for (std::uint32_t i = 0; i <= box.digits; ++i) {
      before_frame_ = head_length_;
      head_length_ += static_cast<int>(head_text(view, box, number, frame_, i).length);
    }
    if constexpr (Blockwise<A>) {
      static_assert(A::block_bytes == layout_block_bytes);
      chain_ = algorithm.start();
      UNHASH_KEEP_LOOP
      for (int offset = 0; offset + A::block_bytes <= head_length_; offset += A::block_bytes) {
        LayoutBlock<Word> block{};
        text(view, box, 0).add_fixed(block, offset);
        algorithm.compress(chain_, block, 0);
      }
    }
  }

  UNHASH_HOST_DEVICE const Frame& frame() const { return frame_; }

  UNHASH_HOST_DEVICE int before_frame() const { return before_frame_; }

  // It writes up to `layout_bytes` at `layout`, which must be aligned to 16.
  UNHASH_HOST_DEVICE BlockAtHole<A> at_hole(const A& /*algorithm*/, const BatchView& view,
                                            const Box& box, std::uint32_t item_length,
                                            Word* layout) const {
    const int length = before_frame_ + static_cast<int>(frame_.length + frame_.holes * item_length);
    BlockAtHole<A> ready{chain_, head_length_, length, layout, 0, false};
    ready.layout_end = ready.layout_begin();
    UNHASH_KEEP_LOOP
    for (int room = layout_bytes; room != 0; room -= layout_block_bytes) {
      const int offset = ready.layout_end;
      const auto block = gather_block<A>(text(view, box, item_length), offset, length);
      UNHASH_UNROLL
      for (std::size_t i = 0; i < block.size(); ++i) std::assume_aligned<16>(layout)[i] = block[i];
      layout += block.size();
      ready.layout_end += layout_block_bytes;
      if (is_last(offset, length)) break;
    }
    if constexpr (Blockwise<A>) {
      ready.is_plain = frame_.holes == 1 && A::is_short(ready.layout_begin(), length);
    } else {
      ready.is_plain = frame_.holes == 1 && length + layout_block_bytes <= ready.layout_end;
    }
    return ready;
  }

 private:
  // An algorithm that reads its text may end a read past it, so it gets a block of zeros.
  UNHASH_HOST_DEVICE static bool is_last(int offset, int length) {
    if constexpr (Blockwise<A>) {
      return A::is_last(offset, length);
    } else {
      return offset >= length;
    }
  }

  UNHASH_HOST_DEVICE RowText<Word> text(const BatchView& view, const Box& box,
                                        std::uint32_t item_length) const {
    return {view, box, frame_, number_, head_length_, static_cast<int>(item_length)};
  }

  std::uint32_t number_;
  Frame frame_;
  int before_frame_ = 0;
  int head_length_ = 0;
  std::array<Word, A::registers> chain_{};
};

// Words that are the same in every lane.
template <class Value, class Word, std::size_t size>
UNHASH_HOST_DEVICE std::array<Value, size> in_lanes(const std::array<Word, size>& words) {
  std::array<Value, size> values;
  UNHASH_UNROLL
  for (std::size_t i = 0; i < size; ++i) values[i] = Value(words[i]);
  return values;
}

// The words have no byte in common with the values. A GPU has more ways to add than to combine
// bits.
template <class Value, class Word, std::size_t size>
UNHASH_HOST_DEVICE void add_words(std::array<Value, size>& values,
                                  const std::array<Word, size>& words) {
  UNHASH_UNROLL
  for (std::size_t i = 0; i < size; ++i) values[i] = values[i] + words[i];
}

// The names of a row with items of one length, for an algorithm that reads its text. It gives them
// as algorithms::PlainText gives a text in memory.
template <class A, class Value, class Words>
struct NameText {
  using Word = typename A::Word;

  const RowText<Word>& row;
  const BlockAtHole<A>& at_hole;
  const Words& items;
  int length;

  template <std::size_t size>
  UNHASH_HOST_DEVICE std::array<Value, size> read(int offset) const {
    std::array<Word, size> words{};
    if (offset > at_hole.layout_begin() && offset + int{sizeof words} <= at_hole.layout_end) {
      words = at_hole.template words_from<size>(offset);
    } else {
      row.add_fixed(words, offset);
    }
    auto values = in_lanes<Value>(words);
    if (offset + int{sizeof words} > at_hole.head_length) row.add_items(values, offset, items);
    return values;
  }

  template <std::size_t size>
  UNHASH_HOST_DEVICE void read(int offset, const auto& use) const {
    use(read<size>(offset));
  }
};

// The same for a plain row. A read must not go further than a block past either end of the names.
template <class A, class Value, class Words>
struct PlainNameText {
  using Word = typename A::Word;

  const BlockAtHole<A>& at_hole;
  const Words& items;
  int item_length;
  int length;

  template <std::size_t size>
  UNHASH_HOST_DEVICE std::array<Value, size> read(int offset) const {
    const int in_item = offset - at_hole.head_length;
    auto values = items_in_block<Word, Value, size>(in_item, items, item_length);
    if (in_item < 0 || in_item + int{size * sizeof(Word)} > item_length)
      add_words(values, at_hole.template words_from<size>(offset));
    return values;
  }

  template <std::size_t size>
  UNHASH_HOST_DEVICE void read(int offset, const auto& use) const {
    const int in_item = offset - at_hole.head_length;
    if (in_item + int{size * sizeof(Word)} <= 0 || in_item >= item_length) {
      use(at_hole.template words_from<size>(offset));
    } else {
      use(read<size>(offset));
    }
  }
};

// The hashes of a row with as many items as `Value` has lanes, which is one if `A` branches on
// bytes.
template <class Value, bool plain, class A, class Words>
UNHASH_HOST_DEVICE Value hash_blocks(const A& algorithm, const RowText<typename A::Word>& text,
                                     const BlockAtHole<A>& at_hole, const Words& items) {
  using Word = typename A::Word;
  const int length = at_hole.length;
  if constexpr (ReadsText<A> && plain) {
    return algorithm.hash(PlainNameText<A, Value, Words>{at_hole, items, text.item_length, length});
  } else if constexpr (ReadsText<A>) {
    using Read = std::conditional_t<BranchesOnBytes<A>, Word, Value>;
    return Value(algorithm.hash(NameText<A, Read, Words>{text, at_hole, items, length}));
  } else {
    auto chain = in_lanes<Value>(at_hole.chain);
    int offset = at_hole.layout_begin();
    // About half of the names that spill into another block end early in it.
    UNHASH_KEEP_LOOP
    for (; !plain &&
           (!A::is_short(offset, length) || offset >= at_hole.layout_end || text.frame.holes != 1);
         offset += A::block_bytes) {
      auto block = in_lanes<Value>(offset < at_hole.layout_end
                                       ? at_hole.template aligned_words<A::block_words>(offset)
                                       : gather_block<A>(text, offset, length));
      text.add_items(block, offset, items);
      algorithm.compress(chain, block, length);
      if (A::is_last(offset, length)) return algorithm.finish(chain);
    }
    auto block = items_in_block<Word, Value, A::short_words>(offset - at_hole.head_length, items,
                                                             text.item_length);
    add_words(block, at_hole.template aligned_words<A::short_words>(offset));
    algorithm.compress(chain, block, length);
    return algorithm.finish(chain);
  }
}

}  // namespace unhash::engine
