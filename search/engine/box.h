#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "base/portable.h"
#include "hash/algorithms/hasher.h"

// What kernels read. All work comes as boxes: each *row* of a box is some leading fragments and a
// frame, and takes each of the box's *items* in the frame's holes. A row is hashed once as far as
// its first hole, and then items of one length go through it side by side, in lanes.
namespace unhash::engine {

// Encoded text, padded with zeros to whole words.
struct PackedText {
  std::uint32_t first_word = 0;
  std::uint32_t length = 0;  // In bytes.
};

// A frame has one more text than holes. A word of zeros follows its last text, the suffix.
struct alignas(16) Frame {
  std::uint32_t first_text = 0;
  std::uint32_t holes = 0;
  std::uint32_t length = 0;
  std::uint32_t suffix_word = 0;  // Kernels save a read by finding the suffix's first word here.
};

// A leading column. A row takes its text number `row / weight % count`.
struct Digit {
  std::uint32_t first_text = 0;
  std::uint32_t count = 0;
  std::uint32_t weight = 0;
};

// A GPU's thread reads up to this many neighbouring items at once, so a tile's items are a multiple
// of it.
constexpr std::uint32_t most_bundled = 8;
// The items in a GPU's tiles. As their number is fixed, so is the distance between an item's words,
// and its kernels spend no instructions on addresses. A CPU has one tile for each length.
constexpr std::uint32_t gpu_tile_items = 32;

// The words in which an algorithm's items are stored. Where a GPU must shift 64-bit words it shifts
// halves of them, so those are stored as halves.
template <class A>
using StoredWord =
    std::conditional_t<A::bytewise || algorithms::TakesBlocks<A>, typename A::Word, std::uint32_t>;

template <class Word, class Stored>
constexpr std::size_t parts_of_word = std::is_same_v<Word, Stored> ? 1 : 2;

// The words of zeros before and after each item, which kernels read as they shift it. An algorithm
// that takes blocks reads up to four or eight words at once, and their shift takes one more.
template <class A>
constexpr std::uint32_t margin_words = A::bytewise                ? 0
                                       : algorithms::ReadsText<A> ? 9
                                       : algorithms::Blockwise<A> ? 5
                                                                  : 1;

// Items of one length, in tiles. A tile has the first StoredWord of each of its items, then their
// second, and so on. For a linear algorithm an item is one word: its state from zero.
struct Slice {
  std::uint32_t length = 0;
  std::uint32_t count = 0;
  std::uint32_t first_item = 0;  // How many items the box's earlier slices hold.
  std::uint32_t first_word = 0;
  std::uint32_t tile_items = 0;
  std::uint32_t tile_words = 0;  // From one tile to the next.
  std::uint32_t skipped = 0;     // How many items the tiles hold before this slice's.

  UNHASH_HOST_DEVICE Slice between(std::uint32_t begin, std::uint32_t end) const {
    return {length,     end - begin, first_item + begin, first_word,
            tile_items, tile_words,  skipped + begin};
  }
};

struct Box {
  // Names are numbered through a batch: this, plus row * items, plus item.
  std::uint64_t first_ordinal = 0;
  std::uint64_t first_portion = 0;
  std::uint32_t rows = 0;
  std::uint32_t items = 0;
  std::uint32_t portion_rows = 0;
  std::uint32_t portion_items = 0;
  std::uint32_t first_digit = 0;
  std::uint32_t digits = 0;
  std::uint32_t first_frame = 0;  // A row takes frame number `row % frames`.
  std::uint32_t frames = 0;
  std::uint32_t first_slice = 0;
  std::uint32_t slices = 0;
  // If not zero, a row starts from the state in word first_seed + row / seed_weight.
  std::uint32_t seed_weight = 0;
  std::uint32_t first_seed = 0;
  bool ends_with_item = false;  // Its one frame is a hole and nothing else.
};

// The last of some things in order whose `start` is at most `value`. The first one's must be.
template <class T, class Number>
UNHASH_HOST_DEVICE const T* last_starting_by(const T* first, std::uint32_t count, Number T::*start,
                                             Number value) {
  for (; count > 1; count -= count / 2) {
    if (first[count / 2].*start <= value) first += count / 2;
  }
  return first;
}

// The share of a box that one CPU thread or one GPU warp takes at a time.
struct Portion {
  const Box* box;
  const Slice* first_slice;  // The one that holds the first item.
  std::uint32_t first_row;
  std::uint32_t end_row;
  std::uint32_t first_item;
  std::uint32_t end_item;

  // Calls `work` with the part of each slice that belongs to this portion.
  UNHASH_HOST_DEVICE void for_each_slice(const auto& work) const {
    std::uint32_t item = first_item;
    for (const Slice* slice = first_slice; item < end_item; ++slice) {
      const std::uint32_t end = std::min(end_item, slice->first_item + slice->count);
      work(slice->between(item - slice->first_item, end - slice->first_item));
      item = end;
    }
  }

  UNHASH_HOST_DEVICE std::uint64_t ordinal(std::uint32_t row, std::uint32_t item) const {
    return box->first_ordinal + std::uint64_t{row} * box->items + item;
  }
};

// A batch and its pool, in the memory of the processor that runs them.
struct BatchView {
  const void* pool = nullptr;
  const Digit* digits = nullptr;
  const Slice* slices = nullptr;
  const Box* boxes = nullptr;
  std::uint32_t box_count = 0;

  template <class T>
  UNHASH_HOST_DEVICE const T* pooled(std::uint32_t number) const {
    return static_cast<const T*>(pool) + number;
  }

  UNHASH_HOST_DEVICE Portion portion(std::uint64_t number) const {
    const Box* box = last_starting_by(boxes, box_count, &Box::first_portion, number);
    const std::uint64_t place = number - box->first_portion;
    // Portions that run together then have the same items, and so share their data and their code.
    const std::uint32_t down = (box->rows - 1) / box->portion_rows + 1;
    const auto row = static_cast<std::uint32_t>(place % down) * box->portion_rows;
    const auto item = static_cast<std::uint32_t>(place / down) * box->portion_items;
    return {
        box,  last_starting_by(slices + box->first_slice, box->slices, &Slice::first_item, item),
        row,  row + std::min(box->portion_rows, box->rows - row),
        item, item + std::min(box->portion_items, box->items - item)};
  }
};

}  // namespace unhash::engine
