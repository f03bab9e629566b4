#include "scoring/features/search_price.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/chance.h"
#include "dictionary/logarithm.h"
#include "hash/twins.h"
#include "scoring/features/place.h"

namespace unhash {
namespace {

constexpr double expected_names = 0.5;

using SearchKey = std::tuple<std::string_view, std::string_view, double>;

SearchKey search_of(const ScoredCandidate& candidate) {
  const Match& match = candidate.match;
  return {match.strategy, match.source, match.pattern_size};
}

// What is left of a name without the parts in which a false match is inherited: its digits, and its
// last letter.
std::string test_of(std::string name) {
  name.pop_back();
  std::erase_if(name, is_digit);
  return name;
}

// A search's size says nothing on which of a target's rivals is true, so this gives the odds of one
// against the others. A match of a larger search is no rival, unless it is believable or a twin.
float margin_among(std::span<const ScoredCandidate> rivals, const ScoredCandidate& candidate,
                   bool linear) {
  // A wrong guess is seldom a twin of the truth, unless the search is large enough to try most
  // texts of a window.
  const float window_bits = std::max(14 - log_bits(candidate.match.pattern_size), 0.0F);
  float margin = 100;
  for (const ScoredCandidate& rival : rivals) {
    if (&rival == &candidate) continue;
    const float lead = candidate.prior - rival.prior;
    if (rival.match.pattern_size > 0 || rival.odds > 0) {
      margin = either_cost(margin, lead);
    } else if (linear && rival.name().size() == candidate.name().size() &&
               shared_prefix(rival.name(), candidate.name()) +
                       shared_suffix(rival.name(), candidate.name()) + 4 >=
                   rival.name().size()) {
      // The model knows little of names that only a pattern could find, so it counts for half.
      margin = either_cost(margin, std::min(lead, lead / 2) + window_bits);
    }
  }
  return margin;
}

}  // namespace

std::optional<float> odds_by_search(const Match& match, const OpenTargets& open) {
  if (match.price > 0) return -log_bits(open.chance()) - static_cast<float>(match.price);
  if (match.pattern_size == 0) return std::nullopt;
  return log_bits(expected_names / (match.pattern_size * open.chance()));
}

double largest_sure_search(const Scheme& scheme) {
  // For a hundred to one among four million targets.
  constexpr int spare_bits = 30;
  const bool sure = is_wide(scheme.function) && !TwinFinder(scheme).has_any();
  return sure ? std::ldexp(1.0, scheme.function.tested_bits() - spare_bits) : 0;
}

std::vector<Term> search_terms(std::span<const ScoredCandidate> candidates,
                               const OpenTargets& open) {
  constexpr float clear_margin = 4;
  const bool linear = open.scheme().function.algorithm->linear;
  std::map<SearchKey, std::set<std::string>> tests_passed;
  std::vector<float> margins;
  for_each_target(candidates, [&](std::span<const ScoredCandidate> rivals) {
    // A name that the model expects says nothing for the search's other members.
    const bool explained =
        std::ranges::any_of(rivals, [](const ScoredCandidate& rival) { return rival.odds > 0; });
    for (const ScoredCandidate& candidate : rivals) {
      margins.push_back(candidate.match.pattern_size > 0 ? margin_among(rivals, candidate, linear)
                                                         : 0);
      if (!explained && margins.back() > clear_margin)
        tests_passed[search_of(candidate)].insert(test_of(candidate.name()));
    }
  });
  std::map<SearchKey, double> real_names;
  for (const auto& [search, passed] : tests_passed) {
    // No match vouches for itself.
    const double others = static_cast<double>(passed.size()) - 1;
    real_names[search] = matches_beyond_chance(others, std::get<double>(search) * open.chance());
  }
  std::vector<Term> terms(candidates.size());
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const ScoredCandidate& candidate = candidates[i];
    const std::optional<float> alone = odds_by_search(candidate.match, open);
    if (!alone) continue;
    // A rule's price is for this very name, so it needs no help against rivals.
    if (candidate.match.price > 0) {
      const float odds = *alone + candidate.bits_of(ArchivePlaces::term);
      terms[i] = {rule_term, gain_from_alternative(candidate.odds, odds),
                  fmt::format("It prices the name at {:.1f} bits", candidate.match.price)};
      continue;
    }
    const double share = std::max(real_names[search_of(candidate)] / expected_names, 1.0);
    const float odds = either_cost(*alone + log_bits(share), margins[i]);
    terms[i] = {search_term, gain_from_alternative(candidate.odds, odds)};
    if (odds > std::max(candidate.odds, 0.0F))
      terms[i].detail = fmt::format("Chance gives its whole search {:.2g} matches",
                                    candidate.match.pattern_size * open.chance());
  }
  return terms;
}

}  // namespace unhash
