#pragma once

#include <span>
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
  float deduced = 0;  // Of the evidence, the cost of a directory that the hashes gave away.
  float odds = 0;
  std::string remark;  // Something besides its cost that the odds rest on.

  // Before any credit for its relatives or its search.
  float odds_alone() const { return evidence - price.cost; }
  const std::string& name() const { return belief.match.name; }
  TargetId target() const { return belief.match.target; }
};

// Calls `use` with the leads of each target in turn. They must be sorted by target.
template <class Use>
void for_each_target(std::span<Lead> leads, Use use) {
  for (std::size_t first = 0, last = 0; first < leads.size(); first = last) {
    while (last < leads.size() && leads[last].target() == leads[first].target()) ++last;
    use(leads.subspan(first, last - first));
  }
}

}  // namespace unhash
