#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "search/engine/engine.h"
#include "search/space.h"
#include "storage/records.h"

namespace unhash {

// A hash that a member of a space may have, and the name that it then spells for a target:
// prefix + member + suffix. That name counts only if it rehashes to the target's key.
struct Goal {
  std::uint64_t value = 0;
  Target target;
  std::string prefix;
  std::string suffix;
};

// Many tasks have the same.
using Goals = std::shared_ptr<const std::vector<Goal>>;

inline Goals shared(std::vector<Goal> goals) {
  return std::make_shared<const std::vector<Goal>>(std::move(goals));
}

// Every member of the space starts with `first`. Its match counts only if, with `second` in the
// place of that, it has the hash of a goal too.
struct SecondStart {
  std::string first;
  std::string second;
};

// One space against some targets: the unit that the ledger records and that a job carries.
struct Task {
  std::string strategy;
  StoredScheme scheme;
  Space space;
  Goals goals;
  Order order = Order::exhaustive;
  std::uint64_t seed = 0;
  std::string source;  // Passed on to its matches, as is the next.
  double pattern_size = 0;
  std::optional<SecondStart> second_start;
};

}  // namespace unhash
