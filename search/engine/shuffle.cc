#include "search/engine/shuffle.h"

#include <algorithm>
#include <random>

namespace unhash::engine {

Shuffle::Shuffle(Index size, std::uint64_t seed)
    : size_(size),
      tile_size_(std::clamp<Index>(size >> 10, 1, Index{1} << 30)),
      tiles_(size / tile_size_) {
  while (Index{1} << bits_ < tiles_) ++bits_;
  std::mt19937_64 generator(seed);  // The standard fixes its output.
  for (Index& key : keys_) {
    key = generator();
    key = key << 64 | generator();
  }
}

// Each round is one to one on numbers of `bits_` bits; going on until the result is a tile again
// keeps it so on the tiles.
Index Shuffle::permute(Index tile) const {
  const Index mask = (Index{1} << bits_) - 1;
  do {
    for (const Index key : keys_) {
      tile = (tile * (key | 1) + (key >> 32)) & mask;
      tile ^= tile >> (bits_ + 1) / 2;
    }
  } while (tile >= tiles_);
  return tile;
}

Range Shuffle::rest_of_tile(Index begin) const {
  const Index tile = begin / tile_size_;
  if (tile >= tiles_) return {begin, size_};
  const Index first = permute(tile) * tile_size_;
  return {first + begin % tile_size_, first + tile_size_};
}

std::vector<Range> Shuffle::indexes(Range positions) const {
  if (positions == Range{0, size_}) return {positions};
  std::vector<Range> tiles;
  while (positions.size() != 0) {
    Range& tile = tiles.emplace_back(rest_of_tile(positions.begin));
    tile.end = tile.begin + std::min(tile.size(), positions.size());
    positions.begin += tile.size();
  }
  std::ranges::sort(tiles, {}, &Range::begin);
  std::vector<Range> joined;
  for (const Range& tile : tiles) {
    if (joined.empty() || joined.back().end != tile.begin) joined.push_back(tile);
    joined.back().end = tile.end;
  }
  return joined;
}

}  // namespace unhash::engine
