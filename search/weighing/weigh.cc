#include "search/weighing/weigh.h"

#include <algorithm>

#include "search/weighing/verdicts.h"
#include "storage/schemes.h"

namespace unhash {
namespace {

// Makes a candidate of each recovered name that cannot be won again from the given names.
std::size_t review_scheme(Database& database, const StoredScheme& scheme, const Workers& workers) {
  // Learning in another order moves every price a little. That is no loss of support.
  constexpr double still_supported = 0.9;
  std::vector<Target> open = open_targets(database, scheme.id, {});
  const Spelling& spelling = scheme.scheme.spelling;
  std::vector<Belief> doubted;
  for (Belief& belief : stored_beliefs(database, scheme.id)) {
    if (belief.status != Status::recovered || belief.previewed) continue;
    open.push_back({belief.match.target, scheme.scheme.key(belief.match.name)});
    belief.match.name = spelling.fold(belief.match.name);
    doubted.push_back(std::move(belief));
  }
  std::ranges::sort(open, {}, &Target::id);
  Corpus corpus(database, scheme);
  std::erase_if(corpus.recovered, [&](const Lesson& lesson) {
    return std::ranges::binary_search(doubted, lesson.id, {}, &Belief::id);
  });
  Judge judge(corpus, workers);
  for (std::size_t cleared = 1; cleared > 0;) {
    doubted = judge.weigh(database, open, std::move(doubted));
    cleared = std::erase_if(doubted, [&](const Belief& belief) {
      if (belief.confidence < still_supported) return false;
      corpus.recovered.push_back({belief.match.name, belief.id});
      return true;
    });
  }
  for (Belief& belief : doubted) belief.match.name = spelling.display(belief.match.name);
  store_beliefs(database, doubted);
  // The rivals of a name that has gone stand better now.
  Yields found;
  pass_verdicts(database, std::nullopt, judge, scheme, {}, Weighing::final, found);
  return doubted.size();
}

}  // namespace

std::size_t weigh_matches(Database& database, RunId run, const std::vector<Match>& matches,
                          const Workers& workers) {
  if (matches.empty()) return 0;
  Transaction transaction(database);
  confirm_previewed(database);
  Yields found;
  for (const StoredScheme& scheme : stored_schemes(database)) {
    const Corpus corpus(database, scheme);
    Judge judge(corpus, workers);
    pass_verdicts(database, run, judge, scheme, matches, Weighing::final, found);
  }
  transaction.commit();
  return total_of(found);
}

void keep_likeliest(const Database& database, std::vector<Match>& matches, const Workers& workers) {
  std::vector<Belief> beliefs;
  for (Match& match : matches) beliefs.push_back({.match = std::move(match)});
  matches.clear();
  for (const StoredScheme& scheme : stored_schemes(database)) {
    const Corpus corpus(database, scheme);
    const std::vector<Target> open = open_targets(database, scheme.id, {});
    for (Lead& lead : Judge(corpus, workers).shortlist(database, open, beliefs)) {
      matches.push_back(std::move(lead.belief.match));
    }
  }
}

std::size_t review_recovered(Database& database, const Workers& workers) {
  Transaction transaction(database);
  std::size_t demoted = 0;
  for (const StoredScheme& scheme : stored_schemes(database)) {
    demoted += review_scheme(database, scheme, workers);
  }
  transaction.commit();
  return demoted;
}

}  // namespace unhash
