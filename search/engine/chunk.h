#pragma once

#include <cstdint>
#include <vector>

#include "hash/algorithms/any.h"
#include "hash/spelling.h"
#include "search/engine/axis.h"
#include "search/engine/box.h"

namespace unhash::engine {

enum class Direction : std::uint8_t { forwards, backwards };

// What a fragment is to a box. A suffix is a frame that is a hole and then the fragment.
enum class FragmentRole : std::uint8_t { text, frame, suffix, item };

// A run of fragments in the form that kernels read: encoded, in words, and reversed for peeling.
// Its words and texts are numbered from zero.
struct Chunk {
  std::size_t word_bytes = 0;
  std::vector<char> words;
  std::vector<PackedText> texts;
  std::vector<Frame> frames;
  // Items are sorted by length and then by place.
  std::vector<Slice> slices;
  std::vector<std::uint32_t> places;  // Of each item, in its list.
};

// `algorithm` is the one that runs in that direction. Every frame ends with the function's suffix.
// If `tile_items` is zero, all items of a length are in one tile.
Chunk make_chunk(ListSpan run, FragmentRole form, Direction direction, const Spelling& spelling,
                 const HashFunction& function, const algorithms::Any& algorithm,
                 std::uint32_t tile_items);

std::size_t word_bytes_of(const algorithms::Any& algorithm);

}  // namespace unhash::engine
