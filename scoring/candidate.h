#pragma once

#include <span>
#include <string>
#include <vector>

#include "dictionary/model/name_model.h"
#include "storage/records.h"

namespace unhash {

// One thing that speaks for or against a name. Its bits add to the name's odds.
struct Term {
  std::string_view name;
  float bits = 0;
  std::string detail;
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
  float evidence = 0;             // Of the key, before the name's cost.
  float deduced = 0;              // Of that, the cost of a directory that the key gave away.
  bool in_new_directory = false;  // One that a hash of its own tests.
  float prior = 0;                // Its odds before any sibling has been tried.
  float odds = 0;
  float odds_limit = 1000;  // Past which only an independent test can raise them.
  float by_search = 0;      // Of those, what the size of its search added.
  double confidence = 0;
  std::string family;       // The hypothesis that it fits best.
  std::vector<Term> terms;  // They add up to the odds.

  const std::string& name() const { return match.name; }
  TargetId target() const { return match.target; }

  void add(std::string_view term, float bits, std::string detail = "") {
    terms.push_back({term, bits, std::move(detail)});
    odds += bits;
  }
  // For another way in which it could be true, which alone would give it these odds.
  void add_alternative(std::string_view term, float other_odds, std::string detail);
};

// Calls `use` with the candidates of each target in turn. They must be sorted by target.
template <class Use>
void for_each_target(std::span<ScoredCandidate> candidates, Use use) {
  for (std::size_t first = 0, last = 0; first < candidates.size(); first = last) {
    while (last < candidates.size() && candidates[last].target() == candidates[first].target())
      ++last;
    use(candidates.subspan(first, last - first));
  }
}

// The terms that matter, in words.
std::string describe(std::span<const Term> terms);

// "Fits the grid em##_walk: 12 of 40 names match, where chance gives 0.0002"
std::string describe_fit(std::string_view kind, std::string_view family, double matches,
                         double size, double chance);

}  // namespace unhash
