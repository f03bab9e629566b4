#pragma once

#include <vector>

#include "search/running/goal_set.h"
#include "search/space.h"

namespace unhash {

struct Stretch {
  Range range;
  GoalSet goals;
};

// Which goals each position of a space has met.
class Coverage {
 public:
  // Sorted and disjoint. Neighbours that have met the same goals are one stretch.
  const std::vector<Stretch>& stretches() const { return stretches_; }

  void add(Range range, const GoalSet& goals);

  // `range` in consecutive stretches, each with what it has met, which may be nothing.
  std::vector<Stretch> within(Range range) const;

 private:
  std::vector<Stretch> stretches_;
};

}  // namespace unhash
