#pragma once

#include <string>
#include <vector>

#include "storage/lookup.h"

namespace unhash {

// Candidates that stand or fall together, one a target.
struct ReviewGroup {
  std::string label;     // What they share, with "#" for a number and "*" for other text.
  bool is_grid = false;  // They differ in their numbers alone.
  std::string pattern;   // A search for more like them.
  std::vector<NameRecord> members;
};

struct ReviewQueue {
  std::vector<ReviewGroup> groups;  // The most confident first.
  std::size_t targets = 0;
  std::size_t under_floor = 0;  // Other targets, whose best candidate is too unlikely.
};

ReviewQueue review_queue(Lookup& lookup, double floor,
                         const std::optional<TargetSources>& sources = {});

}  // namespace unhash
