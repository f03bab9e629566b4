#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hash/placement.h"
#include "search/corpus.h"
#include "search/weighing/lead.h"
#include "search/weighing/side_evidence.h"

namespace unhash {

// Works out the odds of one match on its own. If there are K hidden names and the model gives this
// one probability p, it exists with intensity K p; against that, each of the n open targets that it
// could have matched does so by chance with probability 2^-bits.
class Odds {
 public:
  Odds(const Corpus& corpus, const NameModel& model, std::span<const Target> open,
       SideEvidence side_evidence);

  // Sets the lead's price, evidence and odds.
  void assess(Lead& lead) const;

 private:
  void assess_placed(Lead& lead, const Deduction& deduction) const;
  void assess_in_new_directory(Lead& lead) const;

  const Corpus& corpus_;
  const NameModel& model_;
  SideEvidence side_evidence_;
  float hidden_per_open_;  // log2(K / n).
  // The rest serve Layout::path_name_extension, where K and n are counted by directory.
  std::map<Key, Deduction> deductions_;
  Tally hidden_by_directory_;
  Tally open_by_length_;
  Tally stems_;
  Tally directories_;
};

// Lowers all odds where too few names have turned up for K to be as large as Odds took it to be:
// the open targets may be nothing like the known names.
void discount_scarcity(std::span<Lead> leads, std::size_t recovered, std::size_t open_targets);

// Raises the odds of each lead that came from a space too small to match much by chance.
// The leads must be sorted by target.
void credit_small_spaces(std::span<Lead> leads, const Scheme& scheme, std::size_t open_targets);

}  // namespace unhash
