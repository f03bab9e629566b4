#pragma once

#include "scoring/candidate.h"
#include "scoring/training_set.h"

namespace unhash {

// If a recovered name is false, it has the hash of a true one, and a slight change to both keeps
// them equal. So a name that has only such names beside it is no surer than the surest of them.
struct Inheritance {
  static constexpr std::string_view length_term = "It may have inherited its length";
  static constexpr std::string_view match_term = "It may have inherited its match";

  float odds_limit = 1000;
  // Even a given name may be a false one that fits a member of some series. Changing a letter of it
  // then fits the other members, in length too.
  bool changes_a_letter = false;

  // `length_bits` is what a length in the key added to the odds.
  Term of_length(float length_bits) const {
    return {length_term, changes_a_letter ? -length_bits : 0};
  }
  Term of_match(float odds) const { return {match_term, std::min(odds_limit - odds, 0.0F)}; }
};

Inheritance inheritance_of(std::string_view path, const TrainingSet& training, bool has_length);

}  // namespace unhash
