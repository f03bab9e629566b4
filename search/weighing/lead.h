#pragma once

#include <string>

#include "dictionary/model/name_model.h"
#include "storage/beliefs.h"

namespace unhash {

// The confidence from which a name counts as recovered.
constexpr double sure = 0.99;

// A match being weighed. Odds are in bits: log2 of how much likelier it is that the target has this
// name than that it has one which no search has matched.
struct Lead {
  Belief belief;  // With the name folded.
  Key key;
  NamePrice price;
  // The odds are this, less the name's cost.
  float evidence = 0;
  float odds = 0;
  std::string remark;  // Something besides its cost that the odds rest on.

  const std::string& name() const { return belief.match.name; }
  TargetId target() const { return belief.match.target; }
};

}  // namespace unhash
