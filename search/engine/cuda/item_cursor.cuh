#pragma once

#include "search/engine/cuda/launch.h"
#include "search/engine/lanes.h"
#include "search/engine/row.h"

// How a kernel reads the words of a list's items.
namespace unhash::engine {

// Reads neighbouring words with the fewest instructions.
template <int count, class Word>
UNHASH_HOST_DEVICE Lanes<Word, count> read_bundle([[maybe_unused]] const Word* first) {
  Lanes<Word, count> words;
#ifdef __CUDA_ARCH__
  using Piece = std::conditional_t<sizeof words >= 16, uint4,
                                   std::conditional_t<sizeof words == 8, uint2, std::uint32_t>>;
  Piece pieces[sizeof words / sizeof(Piece)];
  UNHASH_UNROLL
  for (std::size_t i = 0; i < std::size(pieces); ++i)
    pieces[i] = __ldg(reinterpret_cast<const Piece*>(first) + i);
  memcpy(&words, pieces, sizeof words);
#endif
  return words;
}

template <int count>
UNHASH_HOST_DEVICE Lanes<std::uint64_t, count> join_halves(
    const Lanes<std::uint32_t, count>& low, const Lanes<std::uint32_t, count>& high) {
  Lanes<std::uint64_t, count> words;
  UNHASH_UNROLL
  for (int i = 0; i < count; ++i)
    words.packs[i] = std::uint64_t{high.packs[i]} << 32 | low.packs[i];
  return words;
}

// first + index * pitch. As assembly, or nvcc would work out the address of each word near it
// afresh.
template <int pitch, class Word>
UNHASH_HOST_DEVICE const Word* moved(const Word* first, [[maybe_unused]] int index) {
#ifdef __CUDA_ARCH__
  asm("mad.wide.s32 %0, %1, %2, %0;" : "+l"(first) : "r"(index), "n"(pitch * int{sizeof(Word)}));
#endif
  return first;
}

// A cursor on the words of a bundle of items, whose stored words are `pitch` apart.
template <class Word, class Stored, int count, int pitch = gpu_tile_items>
struct ItemCursor {
  const Stored* first;

  UNHASH_HOST_DEVICE ItemCursor before() const {
    return {first - pitch * parts_of_word<Word, Stored>};
  }
  UNHASH_HOST_DEVICE void skip() { first += pitch * parts_of_word<Word, Stored>; }
  UNHASH_HOST_DEVICE Lanes<Word, count> get() const {
    if constexpr (sizeof(Stored) < sizeof(Word)) {
      return join_halves(read_bundle<count>(first), read_bundle<count>(first + pitch));
    } else {
      return read_bundle<count>(first);
    }
  }
  UNHASH_HOST_DEVICE Lanes<Word, count> at(int index, int step, std::uint32_t /*count*/) const {
    return read_bundle<count>(moved<pitch>(first, index) + step * pitch);
  }
};

// A shifted 64-bit word is made of three halves, and this reads just those.
template <int count, int pitch>
class ShiftedWords<std::uint64_t, ItemCursor<std::uint64_t, std::uint32_t, count, pitch>> {
 public:
  UNHASH_HOST_DEVICE ShiftedWords(ItemCursor<std::uint64_t, std::uint32_t, count, pitch> items,
                                  std::uint32_t shift)
      : halves_{items.first + (shift < 4 ? pitch : 0)}, shift_(shift) {}

  UNHASH_HOST_DEVICE Lanes<std::uint64_t, count> next() {
    const auto low = halves_.get();
    halves_.skip();
    const auto middle = halves_.get();
    halves_.skip();
    return join_halves(shift_in<std::uint32_t>(low, middle, shift_),
                       shift_in<std::uint32_t>(middle, halves_.get(), shift_));
  }

 private:
  ItemCursor<std::uint32_t, std::uint32_t, count, pitch> halves_;
  std::uint32_t shift_;  // A GPU takes it modulo 4.
};

// A text's words are halves too, side by side.
template <>
class ShiftedWords<std::uint64_t, PackedWords<std::uint64_t>> {
 public:
  UNHASH_HOST_DEVICE ShiftedWords(PackedWords<std::uint64_t> text, std::uint32_t shift)
      : words_({reinterpret_cast<const std::uint32_t*>(text.words)}, shift) {}

  UNHASH_HOST_DEVICE std::uint64_t next() { return words_.next().packs[0]; }

 private:
  ShiftedWords<std::uint64_t, ItemCursor<std::uint64_t, std::uint32_t, 1, 1>> words_;
};

}  // namespace unhash::engine
