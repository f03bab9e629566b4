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
enum class Form : std::uint8_t { piece, frame, suffix, item };

// A run of fragments in the form that kernels read: encoded, in words, and reversed for peeling.
// Its words and pieces are numbered from zero.
struct Chunk {
  std::vector<char> words;
  std::vector<Piece> pieces;
  std::vector<Frame> frames;
  // Items are sorted by length and then by place.
  std::vector<Slice> slices;
  std::vector<std::uint32_t> places;  // Of each item, in its list.
};

// `algorithm` is the one that runs in that direction.
Chunk make_chunk(Run run, Form form, Direction direction, const Spelling& spelling,
                 const algorithms::Any& algorithm);

std::size_t word_bytes_of(const algorithms::Any& algorithm);

}  // namespace unhash::engine
