#include "names/update.h"

#include <fmt/core.h>

#include <algorithm>

#include "names/decide.h"
#include "names/recheck.h"
#include "names/thresholds.h"
#include "names/usual_spelling.h"
#include "storage/archives.h"
#include "storage/history.h"

namespace unhash {
namespace {

// Takes the row of this name, however it is spelled, out of its target's rows.
std::optional<StoredName> take_row(std::vector<StoredName>& rows, const Spelling& spelling,
                                   std::string_view name) {
  const auto same = std::ranges::find(rows, spelling.fold(name), [&](const StoredName& row) {
    return spelling.fold(row.match.name);
  });
  if (same == rows.end()) return std::nullopt;
  StoredName row = std::move(*same);
  rows.erase(same);
  return row;
}

// Of the matches that repeat, the one that took the fewest tries stays.
void drop_repeats(std::vector<Match>& matches) {
  std::ranges::stable_sort(matches, {}, [](const Match& match) {
    return std::tie(match.target, match.name, match.pattern_size);
  });
  const auto same = [](const Match& a, const Match& b) {
    return a.target == b.target && a.name == b.name;
  };
  matches.erase(std::unique(matches.begin(), matches.end(), same), matches.end());
}

}  // namespace

bool Offer::is_certain() const {
  return chance_share < negligible_chance;
}

void StatusTally::add(Status status, const std::string& name) {
  constexpr std::size_t most_shown = 10;
  ++counts.at(static_cast<std::size_t>(status));
  const auto place = std::ranges::find_if(first_few, [&](auto& one) { return one.first > status; });
  first_few.emplace(place, status, name);
  first_few.resize(std::min(first_few.size(), most_shown));
}

NameUpdate::NameUpdate(Database& database, RunId run, const Workers& workers)
    : database_(database),
      run_(run),
      workers_(workers),
      recorder_(database, run, std::bind_front(&NameUpdate::note_change, this)) {}

void NameUpdate::note_change(const NameFact& fact, bool is_gain) {
  const Status status = fact.status.value_or(Status::rejected);
  (is_gain ? changes_.gained : changes_.lost).add(status, fact.name);
  if (is_gain && status == Status::known) ++changes_.known;
  if (is_gain && status == Status::candidate && fact.claim == Claim::recovered)
    ++changes_.overridden;
  if (!is_gain && status <= Status::recovered)
    gone_.push_back({fact.name, status == Status::known ? std::nullopt : fact.run});
}

std::size_t NameUpdate::give(const Scheme& scheme, std::vector<Offer> offers,
                             std::string_view strategy, const Origin& origin) {
  const std::size_t known_before = changes_.known;
  // Sorted, so that the indexes grow at one place.
  std::ranges::stable_sort(offers, {}, [](const Offer& offer) { return offer.named.target; });
  FactCursor cursor(database_);
  std::vector<NamedTarget> firsts;  // Nothing else has been said of their targets.
  std::vector<NewFact> others;
  std::vector<NameFact> facts;
  for (std::size_t i = 0; i < offers.size(); ++i) {
    auto& [target, name] = offers[i].named;
    if (i == 0 || offers[i - 1].named.target != target) facts = cursor.facts_of(target);
    const auto match = [&](std::string text, double tries) {
      return Match{target, std::move(text), std::string(strategy), origin.source, tries,
                   0,      origin.id};
    };
    if (!offers[i].is_certain()) {
      guess(match(scheme.spelling.fold(name), offers[i].tries));
      continue;
    }
    name = usual_spelling(scheme, name);
    if (facts.empty() && (i + 1 == offers.size() || offers[i + 1].named.target != target)) {
      firsts.push_back(std::move(offers[i].named));
    } else if (is_news(facts, scheme.spelling, name, origin.id)) {
      others.push_back({Claim::given, {.match = match(name, 0), .confidence = 1, .run = run_}});
      facts.push_back({0, name});
      derive_statuses(facts, scheme.spelling);
    }
  }
  std::ranges::copy(store_first_names(database_, run_, strategy, origin, firsts),
                    std::back_inserter(cited_[origin.id]));
  changes_.known += firsts.size();
  recorder_.record(others);
  return changes_.known - known_before;
}

bool NameUpdate::is_news(std::span<const NameFact> facts, const Spelling& spelling,
                         const std::string& name, OriginId origin) {
  const NameFact* deciding = deciding_fact(facts, spelling, name);
  const auto exported = std::ranges::find_if(facts, [](const NameFact& fact) {
    return fact.status == Status::known && fact.precedence == 0;
  });
  if (deciding != nullptr && deciding->status == Status::rejected) {
    changes_.warnings.push_back(
        fmt::format("'{}' was rejected before and stays so; `unhash accept` restores it", name));
  } else if (exported != facts.end() && (deciding == nullptr || is_score(deciding->claim))) {
    changes_.warnings.push_back(fmt::format(
        "'{}' has the same hash as '{}', which is still the one exported; `unhash accept` chooses",
        name, exported->name));
  }
  const auto same = std::ranges::find_if(facts, [&](const NameFact& fact) {
    return fact.stands &&
           (fact.claim == Claim::given ||
            (fact.claim == Claim::accepted && fact.origin == origin)) &&
           (fact.name == name || spelling.fold(fact.name) == spelling.fold(name));
  });
  if (same != facts.end() && same->id != 0) cited_[origin].push_back(same->id);
  return same == facts.end();
}

void NameUpdate::restore(const Scheme& scheme, NewFact fact) {
  auto& [claim, name] = fact;
  const Spelling& spelling = scheme.spelling;
  std::vector<NameFact> facts = FactCursor(database_).facts_of(name.match.target);
  derive_statuses(facts, spelling);  // The key may be no target, and then has no stored status.
  const NameFact* ours = deciding_fact(facts, spelling, name.match.name);
  if (is_score(claim)) {
    const auto is_believed = [](const NameFact& rival) {
      return rival.status && rival.status <= Status::recovered;
    };
    if (std::ranges::any_of(facts, is_believed)) claim = Claim::candidate;
    if (ours != nullptr && (ours->status != Status::candidate || claim == Claim::candidate)) return;
    name.confidence =
        std::clamp(name.confidence, claim == Claim::recovered ? recovered_from : 0, 1.0);
  } else if (claim == Claim::rejected && ours != nullptr && ours->status == Status::known) {
    changes_.warnings.push_back(
        fmt::format("{} has '{}' as rejected, but it is known here and stays so", name.match.source,
                    name.match.name));
    return;
  } else {
    name.confidence = claim == Claim::rejected ? 0 : 1;
    const auto last_verdict = std::find_if(facts.rbegin(), facts.rend(), [&](const NameFact& one) {
      return one.stands && (one.claim == Claim::accepted || one.claim == Claim::rejected) &&
             spelling.fold(one.name) == spelling.fold(name.match.name);
    });
    if (last_verdict != facts.rend() && last_verdict->claim == claim)
      return cited_[name.match.origin].push_back(last_verdict->id);
  }
  name.run = run_;
  if (claim != Claim::accepted) {
    if (name.reason.empty()) name.reason = "An export gave it this status.";
    ++changes_.restored;
  }
  recorder_.record({&fact, 1});
}

void NameUpdate::accept(const Scheme& scheme, const NamedTarget& named) {
  std::vector<StoredName> rows = names_of_target(database_, named.target);
  const std::optional<StoredName> old = take_row(rows, scheme.spelling, named.name);
  const std::string name = old ? old->match.name : usual_spelling(scheme, named.name);
  const NewFact fact = {Claim::accepted,
                        {.match = {named.target, name, "accept"}, .confidence = 1, .run = run_}};
  recorder_.record({&fact, 1});
}

void NameUpdate::reject(const Scheme& scheme, const NamedTarget& named) {
  std::vector<StoredName> rivals = names_of_target(database_, named.target);
  StoredName row = take_row(rivals, scheme.spelling, named.name)
                       .value_or(StoredName{.match = {named.target, named.name, "reject"}});
  const double confidence = std::exchange(row.confidence, 0);
  row.match.origin = store_origin(database_, run_, "").id;
  row.provisional = false;
  row.run = run_;
  std::vector<NewFact> facts = {{Claim::rejected, std::move(row)}};
  // By Bayes's rule, the other candidates share out its confidence with the names that no search
  // has matched.
  for (StoredName& rival : rivals) {
    if (rival.status != Status::candidate || confidence == 0 || rival.confidence == 0 ||
        rival.confidence + confidence >= 1)
      continue;
    rival.confidence /= 1 - confidence;
    const bool is_recovered = rival.confidence >= recovered_from;
    if (is_recovered) rival.run = run_;
    facts.push_back({is_recovered ? Claim::recovered : Claim::candidate, std::move(rival)});
  }
  recorder_.record(facts);
}

void NameUpdate::change_scheme(std::string_view archive, SchemeId scheme) {
  drop_targets(change_archive_scheme(database_, archive, scheme));
}

void NameUpdate::drop_targets(std::vector<TargetId> targets) {
  std::ranges::sort(targets);
  std::erase_if(guesses_, [&](const Match& match) {
    return std::ranges::binary_search(targets, match.target);
  });
  withdraw_keys(database_, std::move(targets));
  derive_all();
  erase_uncited(database_);
}

void NameUpdate::derive_all(bool try_examples_again) {
  store_citations();
  recorder_.record({}, work_out_what_stands(database_, run_, try_examples_again));
}

void NameUpdate::store_citations() {
  recorder_.finish();
  for (auto& [origin, ids] : std::exchange(cited_, {}))
    cite(database_, origin, "name_facts", std::move(ids));
}

void NameUpdate::rescore_dependents() {
  changes_.demoted +=
      recheck_dependents(database_, run_, std::exchange(gone_, {}), workers_).size();
}

NameChanges NameUpdate::finish() {
  derive_returning_targets();
  store_citations();
  rescore_dependents();
  drop_repeats(guesses_);
  changes_.guesses = guesses_.size();
  if (!guesses_.empty()) {
    Training training(database_, workers_);
    changes_.accepted = decide_names(database_, run_, training, {guesses_}, Finality::final,
                                     Rescoring::of_matched_targets)
                            .fresh;
  }
  return std::move(changes_);
}

}  // namespace unhash
