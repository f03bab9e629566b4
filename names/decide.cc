#include "names/decide.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <utility>

#include "names/derive.h"
#include "names/stored_input.h"
#include "names/thresholds.h"
#include "scoring/control.h"
#include "storage/control.h"
#include "storage/runs.h"
#include "storage/schemes.h"

namespace unhash {
namespace {

// Whether a pattern, a file or a rule gave the match, so that it is kept however unlikely.
bool was_asked_for(const Match& match) {
  return match.pattern_size > 0 || match.price > 0;
}

// One decision on the matches of one scheme.
class Decision {
 public:
  Decision(Database& database, const StoredScheme& scheme, Training& training,
           const Matches& matches, Finality finality, Rescoring rescoring)
      : database_(database),
        scheme_(scheme),
        stored_input_(database, scheme, training),
        provisional_(finality == Finality::provisional),
        control_(control_matches(database, scheme.id)) {
    boost::unordered_flat_set<TargetId> matched;
    for (const Match& match : matches.of_targets) matched.insert(match.target);
    for (const StoredName& name : stored_input_.undecided) {
      const bool is_matched = matched.contains(name.match.target);
      if (rescoring == Rescoring::of_matched_targets && !is_matched && !name.provisional) {
        passed_over_[{name.match.target, name.match.name}] = &name;
        continue;
      }
      stored_[{name.match.target, name.match.name}] = &name;
      // What scoring found in an unfinished search, it will find again if it should.
      if (name.provisional && is_found_by_scoring(name.match)) continue;
      if (name.confidence >= (was_asked_for(name.match) ? 0 : worth_scoring_again)) add(name.match);
    }
    for (const ControlMatch& decoy : control_) {
      if (rescoring == Rescoring::all && !decoy.provisional) add(decoy.match);
    }
    for (const Match& match : matches.of_targets) add(match);
    for (const DecoyMatch& decoy : matches.of_decoys) add(decoy);
  }

  void make(std::optional<RunId> run, Accepted& accepted) {
    if (matches_.empty() && decoys_.empty()) return;
    std::vector<Match> matches;
    for (auto& [identity, match] : matches_) matches.push_back(std::move(match));
    std::vector<DecoyMatch> decoys;
    for (const auto& [name, decoy] : decoys_) decoys.push_back(decoy);
    Scores scores = score_matches(stored_input_.input, matches, decoys);
    store_control(scores.control, decoys);

    std::map<std::string, std::int64_t> credits;
    std::vector<NewFact> facts;
    for_each_target(scores.candidates, [&](std::span<ScoredCandidate> rivals) {
      for (ScoredCandidate& candidate : rivals.first(std::min(rivals.size(), most_candidates))) {
        const bool asked_for = &candidate == rivals.data() && was_asked_for(candidate.match);
        if (candidate.confidence < faintest_candidate && !asked_for) break;
        const StoredName* old = take_stored(candidate);
        const Status status =
            candidate.confidence >= recovered_from ? Status::recovered : Status::candidate;
        const bool changed = old == nullptr || old->status != status;
        ++kept_[candidate.target()];
        if (provisional_ && !changed && !old->provisional) continue;
        if (status == Status::recovered) ++accepted.by_strategy[candidate.match.strategy];
        if (status == Status::recovered && changed) ++credits[candidate.match.strategy];
        candidate.match.name = scheme_.scheme.display(candidate.name(), candidate.key);
        facts.push_back({claim_for(status),
                         {old != nullptr ? old->id : 0, std::move(candidate.match), status,
                          candidate.confidence, describe(candidate.terms),
                          std::move(candidate.family), provisional_, changed ? run : old->run}});
      }
    });
    // The model learns names in the order they are stored. Sorting by fingerprint keeps that order
    // free of both the import and the alphabet.
    std::ranges::stable_sort(
        facts, {}, [](const NewFact& fact) { return fingerprint_of(fact.name.match.name); });
    drop_outranked(facts);
    FactRecorder(database_, run).record(facts);
    for (const auto& [strategy, count] : credits) {
      accepted.fresh += count;
      if (run) add_run_figures(database_, *run, {.strategy = strategy, .found = count});
    }
  }

 private:
  using Identity = std::pair<TargetId, std::string>;

  void add(const Match& match) {
    if (stored_input_.open.with_id(match.target) == nullptr ||
        stored_input_.input.rejected.contains({match.target, match.name}))
      return;
    const auto [place, is_new] = matches_.try_emplace({match.target, match.name}, match);
    Match& held = place->second;
    const bool smaller = match.pattern_size > 0 &&
                         (held.pattern_size == 0 || match.pattern_size < held.pattern_size);
    const bool cheaper = match.price > 0 && (held.price == 0 || match.price < held.price);
    const double price = cheaper ? match.price : held.price;
    if (!was_asked_for(held) || smaller || (cheaper && held.pattern_size == 0)) held = match;
    held.price = price;
  }

  void add(const DecoyMatch& decoy) {
    if (decoy.scheme == scheme_.id && !is_settled_control(decoy.name)) decoys_[decoy.name] = decoy;
  }

  // A decoy that would have been recovered is not scored again, just as a recovered name is not.
  static bool is_settled(const ControlMatch& decoy) {
    return decoy.confidence >= recovered_from && !decoy.provisional;
  }

  bool is_settled_control(std::string_view name) const {
    const auto found = std::ranges::lower_bound(control_, name, {}, [](const ControlMatch& decoy) {
      return std::string_view(decoy.match.name);
    });
    return found != control_.end() && found->match.name == name && is_settled(*found);
  }

  const StoredName* take_stored(const ScoredCandidate& candidate) {
    const Identity identity = {candidate.target(), candidate.name()};
    const auto node = (passed_over_.contains(identity) ? passed_over_ : stored_).extract(identity);
    return node.empty() ? nullptr : node.mapped();
  }

  // Of the stored names that are left, those that were scored have lost. The others stay while
  // their target has too few.
  void drop_outranked(std::vector<NewFact>& facts) {
    for (const auto& [identity, name] : stored_) {
      const bool lost = matches_.contains(identity) || ++kept_[identity.first] > most_candidates;
      if (name->provisional || (lost && !provisional_))
        facts.push_back({Claim::dropped, {name->id, name->match}});
    }
  }

  void store_control(std::span<const ScoredCandidate> scored, std::span<const DecoyMatch> decoys) {
    std::erase_if(control_, [&](const ControlMatch& decoy) {
      return decoy.provisional || (!provisional_ && decoys_.contains(decoy.match.name));
    });
    for (const ScoredCandidate& decoy : scored) {
      if (decoy.confidence >= (provisional_ ? recovered_from : worth_scoring_again))
        control_.push_back({decoys[decoy.place], decoy.confidence, provisional_});
    }
    replace_control_matches(database_, scheme_.id, control_);
  }

  Database& database_;
  const StoredScheme& scheme_;
  StoredInput stored_input_;
  bool provisional_;
  std::vector<ControlMatch> control_;
  std::map<Identity, const StoredName*> stored_;
  std::map<Identity, const StoredName*> passed_over_;  // Scoring may still find one as a sibling.
  std::map<Identity, Match> matches_;
  std::map<std::string, DecoyMatch> decoys_;
  std::map<TargetId, std::size_t> kept_;
};

}  // namespace

Accepted decide_names(Database& database, std::optional<RunId> run, Training& training,
                      const Matches& matches, Finality finality, Rescoring rescoring) {
  Accepted accepted;
  Transaction transaction(database);
  const std::vector<StoredScheme> schemes = stored_schemes(database);
  training.update();
  // All are read first, so that no scheme learns from what another accepts in the same decision.
  for (const StoredScheme& scheme : schemes) training.of(scheme.scheme);
  for (const StoredScheme& scheme : schemes) {
    Decision(database, scheme, training, matches, finality, rescoring).make(run, accepted);
  }
  transaction.commit();
  return accepted;
}

Matches hopeless_matches(const Database& database, Training& training, Matches matches) {
  // No match has an empty name, so that marks those that stand a chance.
  for (const StoredScheme& scheme : stored_schemes(database)) {
    for (const ScoredCandidate& likely :
         likeliest_matches(StoredInput(database, scheme, training).input, matches))
      (likely.control_weight > 0 ? matches.of_decoys[likely.place].name
                                 : matches.of_targets[likely.place].name)
          .clear();
  }
  const auto is_marked = [](const auto& match) { return match.name.empty(); };
  std::erase_if(matches.of_targets, is_marked);
  std::erase_if(matches.of_decoys, is_marked);
  return matches;
}

}  // namespace unhash
