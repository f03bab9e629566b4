#pragma once

#include <memory>
#include <vector>

#include "search/space.h"

namespace unhash {

// Ranked lists, whose fragments are put together one from each.
using Chain = std::vector<std::shared_ptr<const Fragments>>;

// What a space may cost. It is counted in steps, not time, so that it is the same on every device.
struct Budget {
  double steps = 0;
  double goals = 1;
  double most_names = 0;  // More would bring too many chance matches to score.
  bool joins = false;     // Whether heads + tails × goals steps cover heads × tails names.

  // A filled frame is hashed from its first hole on, where a product needs only its tail.
  double filled_frames() const { return std::min(most_names, steps / 3); }
};

// The likeliest heads and tails that the budget can pay for.
Space cover(const Chain& head_chain, const Chain& tail_chain, const Budget& budget);
// The same for frames and words, which are always hashed one by one.
Space cover_frames(const Chain::value_type& frames, const Chain::value_type& words,
                   const Budget& budget);
// A chain's likeliest texts as one ranked list, of about `most` at most.
Chain::value_type spelled_out(const Chain& chain, double most);

}  // namespace unhash
