#pragma once

#include <vector>

#include "search/running/goal_set.h"
#include "search/space.h"

namespace unhash {

struct CoveredRange {
  Range range;
  GoalSet goals;
};

// Which goals each position of a space has met.
class Coverage {
 public:
  // Sorted and disjoint. Neighbours that have met the same goals are merged.
  const std::vector<CoveredRange>& ranges() const { return ranges_; }

  void add(Range range, const GoalSet& goals);

  // Cuts `range` into consecutive ranges, each with the goals that it has met, which may be none.
  std::vector<CoveredRange> within(Range range) const;

 private:
  std::vector<CoveredRange> ranges_;
};

}  // namespace unhash
