#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "search/engine/costs.h"

namespace unhash::engine {

// How one part of a space is searched.
struct Route {
  Cross cross;  // A Fill's frames and words, or a Cross with its split where it pays best.
  Tiling tiling;
  bool is_fill = false;
  // For a join, the side that is kept in a table. The tails, each peeled off every goal, are kept
  // all at once; the heads `table_heads` at a time. The other side is streamed past them.
  std::optional<Side> tabled;
  Index table_heads = 0;
  // Under a salt, a tail peels only after some head. These heads are also searched forwards.
  std::vector<Index> empty_heads;

  // Estimated times, in seconds.
  double forward = 0;   // For one name.
  double streamed = 0;  // For one member of the streamed side.
  double build = 0;     // For one table.
  double total = 0;

  // The tabled members that a join needs first for this rectangle.
  Range table_for(const Rectangle& rectangle) const;
  // Whether a join beats hashing forwards, if its table is already built.
  bool prefers_join(const Rectangle& rectangle) const;

  // A run of the part's indexes that a join does without waste.
  struct Band {
    Index end = 0;
    Range table;
    double seconds = 0;  // Besides building that table.
  };
  // Returns the longest band that takes at most `seconds`, or the shortest if none does.
  Band band_from(Index begin, double seconds) const;
};

// The cheapest route for each part. In random order, `tile_size` is that of the shuffle.
std::vector<Route> choose_routes(const Request& request, const Costs& costs,
                                 std::optional<Index> tile_size);

// `amount` rounded down, but from 1 to `most`.
Index whole_number(double amount, Index most);

}  // namespace unhash::engine
