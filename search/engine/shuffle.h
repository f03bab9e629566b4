#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "search/index.h"

namespace unhash::engine {

// Random order: a keyed permutation of tiles of consecutive indexes, so that names which share a
// head still meet. A short last tile stays last. Ledgers and jobs depend on it.
class Shuffle {
 public:
  Shuffle(Index size, std::uint64_t seed);

  Index tile_size() const { return tile_size_; }
  // The indexes of the positions from `begin` to the end of its tile.
  Range rest_of_tile(Index begin) const;
  // Sorted, with neighbours joined.
  std::vector<Range> indexes(Range positions) const;

 private:
  Index permute(Index tile) const;

  Index size_;
  Index tile_size_;
  Index tiles_;  // Whole ones.
  unsigned bits_ = 1;
  std::array<Index, 6> keys_{};
};

}  // namespace unhash::engine
