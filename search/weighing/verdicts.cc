#include "search/weighing/verdicts.h"

#include <algorithm>
#include <set>

#include "storage/runs.h"

namespace unhash {
namespace {

constexpr std::size_t most_candidates = 4;
// A target's best lead is always kept. The others must stand some chance.
constexpr double faintest_rival = 1e-5;

// The stored beliefs that are still to be decided, then the matches that are new.
std::vector<Belief> undecided(const std::vector<Belief>& stored, const Spelling& spelling,
                              std::span<const Target> open, const std::vector<Match>& matches) {
  const auto is_open = [&](TargetId id) {
    return std::ranges::binary_search(open, id, {}, &Target::id);
  };
  constexpr std::size_t rejected = ~std::size_t{0};
  std::map<std::pair<TargetId, std::string>, std::size_t> places;
  std::vector<Belief> beliefs;
  for (Belief belief : stored) {
    if (!is_open(belief.match.target)) continue;
    belief.match.name = spelling.fold(belief.match.name);
    const bool out = belief.status == Status::rejected;
    places[{belief.match.target, belief.match.name}] = out ? rejected : beliefs.size();
    if (!out) beliefs.push_back(std::move(belief));
  }
  for (const Match& match : matches) {
    if (!is_open(match.target)) continue;
    const auto [place, is_new] = places.try_emplace({match.target, match.name}, beliefs.size());
    if (is_new) beliefs.push_back({.match = match});
    if (place->second == rejected) continue;
    // A preview may have seen a later strategy's match first, so a stored credit does not stand.
    Match& held = beliefs[place->second].match;
    const bool smaller = match.pattern_size > 0 && match.pattern_size < held.pattern_size;
    if (held.pattern_size == 0 || smaller) held = match;
  }
  return beliefs;
}

}  // namespace

void pass_verdicts(Database& database, std::optional<RunId> run, Judge& judge,
                   const StoredScheme& scheme, const std::vector<Match>& matches, Weighing weighing,
                   Yields& found) {
  const Spelling& spelling = scheme.scheme.spelling;
  const std::vector<Target> open = open_targets(database, scheme.id, {});
  std::vector<Belief> beliefs =
      undecided(stored_beliefs(database, scheme.id), spelling, open, matches);
  std::map<NameId, Status> unkept;
  for (const Belief& belief : beliefs) {
    if (belief.id != 0) unkept[belief.id] = belief.status;
  }
  std::vector<Belief> kept;
  Yields first_found;
  std::map<TargetId, std::size_t> per_target;
  for (Belief& belief : judge.weigh(database, open, std::move(beliefs))) {
    const bool accepted = belief.status == Status::recovered;
    const bool changed = belief.id == 0 || unkept[belief.id] != belief.status;
    const std::size_t rank = per_target[belief.match.target]++;
    if (rank >= most_candidates || (rank > 0 && belief.confidence < faintest_rival)) continue;
    if (weighing == Weighing::preview && !(accepted && changed)) continue;
    if (accepted) ++found[belief.match.strategy];
    if (accepted && changed && run) ++first_found[belief.match.strategy];
    if (changed) belief.run = run;
    belief.previewed = weighing == Weighing::preview;
    belief.match.name = spelling.display(belief.match.name);
    unkept.erase(belief.id);
    kept.push_back(std::move(belief));
  }
  // The model learns them in this order, which must depend on neither the import nor the alphabet.
  std::ranges::stable_sort(kept, {},
                           [](const Belief& belief) { return fingerprint_of(belief.match.name); });
  Transaction transaction(database);
  store_beliefs(database, kept);
  if (weighing == Weighing::final) {
    std::vector<NameId> ids;
    for (const auto& [id, status] : unkept) ids.push_back(id);
    drop_beliefs(database, ids);
  }
  for (const auto& [strategy, count] : first_found) {
    add_run_figures(database, *run,
                    {.strategy = strategy, .found = static_cast<std::int64_t>(count)});
  }
  transaction.commit();
}

std::size_t total_of(const Yields& found) {
  double total = 0;
  for (const auto& [strategy, count] : found) total += count;
  return static_cast<std::size_t>(total);
}

}  // namespace unhash
