#pragma once

#include <string>
#include <vector>

#include "storage/records.h"

namespace unhash {

// A guess that hashes to one of the decoys of a search's control.
struct DecoyMatch {
  static constexpr int levels = 5;

  SchemeId scheme = 0;
  int level = 0;  // Its search had one decoy for every 2^level goals.
  std::string name;
  double price = 0;  // As a match has.

  // How many false matches of the search it stands for.
  float weight() const { return static_cast<float>(1 << level); }

  // Tables and result files keep the scheme and the level as one negative number, in the column
  // that holds a match's target.
  std::int64_t code() const { return -(scheme * levels + level) - 1; }
  static DecoyMatch decode(std::int64_t code, std::string name) {
    return {-(code + 1) / levels, static_cast<int>(-(code + 1) % levels), std::move(name)};
  }
};

// What a search has matched.
struct Matches {
  std::vector<Match> of_targets;
  std::vector<DecoyMatch> of_decoys;
};

}  // namespace unhash
