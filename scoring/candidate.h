#pragma once

#include <span>
#include <string>
#include <vector>

#include "dictionary/model/name_model.h"
#include "storage/records.h"

namespace unhash {

// One thing that speaks for or against a name. Each file of features/ works out one kind, and
// changes nothing: the scorer alone weighs the terms and adds them up.
struct Term {
  std::string_view name;  // As `query --explain` shows it, and as weights.tsv lists it.
  float bits = 0;
  std::string detail;
  std::string family;  // The names that it was compared with, such as "em##_walk".
};

// What the match of a key proves, before the name's cost is charged.
struct KeyTest {
  float bits = 0;
  float deduced = 0;              // Of those, the cost of a directory that the key gave away.
  bool in_new_directory = false;  // The directory is in doubt, and has a hash of its own.
};

// A match being scored. Odds are in bits: log2 of how much likelier it is that the target has this
// name than that it has one which no search has matched.
struct ScoredCandidate {
  static constexpr std::size_t found_by_scoring = ~std::size_t{0};

  Match match;
  std::size_t place = found_by_scoring;  // Among the matches, or the decoys, that were given.
  Key key;
  // For a match of the control, how many false matches of the search it stands for. Otherwise 0.
  float control_weight = 0;

  NamePrice price;
  KeyTest key_test;
  float prior = 0;  // Its odds before any sibling has been tried.
  float odds = 0;
  float odds_limit = 1000;  // Only a test that it cannot have inherited raises the odds past this.
  double confidence = 0;
  std::string family;       // That of the last term that has one.
  std::vector<Term> terms;  // They add up to the odds.

  const std::string& name() const { return match.name; }
  TargetId target() const { return match.target; }
  bool is_priced() const { return !price.prefix_costs.empty(); }
  float bits_of(std::string_view term) const;

  // Weighs the term and adds it, unless it is empty or switched off.
  void add(Term term);
};

// What some odds gain from another way of being true that has odds of its own (log-sum-exp).
float gain_from_alternative(float odds, float other_odds);

// Calls `use` with the candidates of each target in turn. They must be sorted by target.
template <class Candidates, class Use>
void for_each_target(Candidates& candidates, Use use) {
  for (std::size_t first = 0, last = 0; first < candidates.size(); first = last) {
    while (last < candidates.size() && candidates[last].target() == candidates[first].target())
      ++last;
    use(std::span(candidates).subspan(first, last - first));
  }
}

// The terms that matter, in words.
std::string describe(std::span<const Term> terms);

// "Fits the grid em##_walk: 12 of 40 names match, where chance gives 0.0002"
std::string describe_fit(std::string_view kind, std::string_view family, double matches,
                         double size, double chance);

}  // namespace unhash
