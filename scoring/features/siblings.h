#pragma once

#include "scoring/candidate.h"
#include "scoring/open_targets.h"
#include "scoring/sibling_sets.h"

namespace unhash {

// A sibling that matches an open target.
struct SiblingMatch {
  std::string name;
  Target target;
  float prior = 0;  // Its own odds, which the caller fills in.
};

// How one set of siblings fared.
struct SiblingTest {
  std::string_view kind;
  std::string family;
  std::size_t tried = 0;
  std::size_t trusted = 0;  // Of those, the given and recovered names.
  float trusted_weight = 0;
  double chance = 0;  // How many of the others would match by chance.
  std::vector<SiblingMatch> matches;
};

// Tries a candidate's siblings, and works out what their matches say for it.
//
// Matches are not independent tests. If a false name has the hash of a true one, a change to its
// end matches wherever the same change to the true name does. So siblings prove only the text that
// the hash cannot absorb, and what they share must be likely enough on a single test.
class SiblingOdds {
 public:
  SiblingOdds(const TrainingSet& training, const OpenTargets& open);

  // Tries each set, and returns those that hold a match or a trusted name.
  std::vector<SiblingTest> test(const ScoredCandidate& candidate) const;
  // What the tests say, once the priors of their matches are filled in.
  Term weigh(const ScoredCandidate& candidate, std::vector<SiblingTest> tests) const;

 private:
  struct Gain;

  Gain gain_of(const ScoredCandidate& candidate, SiblingTest& test) const;
  float proved_bits(const ScoredCandidate& candidate,
                    std::span<const SiblingMatch* const> matches) const;
  float rarity_bits(const ScoredCandidate& candidate, const Gain& gain) const;

  const TrainingSet& training_;
  const NameIndex& index_;
  const OpenTargets& open_;
  SiblingSets sets_;
  std::vector<std::uint64_t> sample_;  // Of the open hashes.
  // For each change to the end of a name, the hashes of the sample that it turns into open ones.
  Cache<std::vector<std::uint64_t>> survivors_;
};

}  // namespace unhash
