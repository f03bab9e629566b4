#include "names/recheck.h"

#include <algorithm>
#include <set>

#include "names/decide.h"
#include "names/derive.h"
#include "names/stored_input.h"
#include "names/thresholds.h"
#include "storage/schemes.h"
#include "storage/training.h"

namespace unhash {
namespace {

// The recovered names of one scheme that have yet to prove themselves again.
struct DoubtedNames {
  const StoredScheme& scheme;
  std::vector<StoredName> names;
  std::vector<StoredName> proved;  // With their new scores.

  // Scores them, and returns those that are now beyond doubt.
  std::vector<TrainingName> take_proved(const Database& database, Training& training) {
    if (names.empty()) return {};
    const StoredInput stored(database, scheme, training, names);
    std::vector<Match> matches;
    for (StoredName& name : names) {
      matches.emplace_back(name.match).name = scheme.scheme.spelling.fold(name.match.name);
      name.confidence = 0;
    }
    for (const StoredName& rival : stored.undecided) {
      if (rival.confidence >= worth_scoring_again) matches.push_back(rival.match);
    }
    for (const ScoredCandidate& candidate : score_matches(stored.input, matches).candidates) {
      if (candidate.place >= names.size()) continue;
      names[candidate.place].confidence = candidate.confidence;
      names[candidate.place].reason = describe(candidate.terms);
    }
    std::vector<TrainingName> trusted;
    std::erase_if(names, [&](const StoredName& name) {
      if (name.confidence < recovered_from) return false;
      trusted.push_back({name.match.name, name.id, 0, name.confidence});
      proved.push_back(name);
      return true;
    });
    return trusted;
  }
};

// Scores again the recovered names that are doubted. The others are trusted from the start.
std::vector<StoredName> recheck_some(Database& database, std::optional<RunId> run,
                                     const std::function<bool(NameId)>& is_doubted,
                                     double least_confidence, const Workers& workers,
                                     const Cancellation& cancellation) {
  const std::vector<StoredScheme> schemes = stored_schemes(database);
  Training training(database, workers, Training::usual_memory, false);
  const auto trust = [&](const std::vector<TrainingName>& names) {
    std::set<TrainingSet*> sets;
    for (const StoredScheme& scheme : schemes) sets.insert(&training.of(scheme.scheme));
    for (TrainingSet* set : sets) set->add_recovered(names);
  };
  std::vector<TrainingName> trusted = recovered_training_names(database);
  std::map<NameId, double> old_confidence;
  std::erase_if(trusted, [&](const TrainingName& name) {
    return is_doubted(name.id) && old_confidence.emplace(name.id, name.confidence).second;
  });
  if (old_confidence.empty()) return {};
  trust(trusted);

  std::vector<DoubtedNames> all;
  for (const StoredScheme& scheme : schemes) {
    all.push_back({scheme, recovered_names(database, scheme.id)});
    std::erase_if(all.back().names, [&](const StoredName& name) { return !is_doubted(name.id); });
  }
  for (bool grown = true; std::exchange(grown, false);) {
    for (DoubtedNames& doubted : all) {
      cancellation.throw_if_cancelled();
      const std::vector<TrainingName> proved = doubted.take_proved(database, training);
      if (proved.empty()) continue;
      grown = true;
      trust(proved);
    }
  }

  // Learning in another order moves every confidence by less than this.
  constexpr double least_change = 1e-3;
  std::vector<StoredName> demoted;
  std::vector<NewFact> scores;
  for (DoubtedNames& doubted : all) {
    std::ranges::move(doubted.names, std::back_inserter(doubted.proved));
    for (StoredName& name : doubted.proved) {
      if (name.confidence < least_confidence) {
        name.status = Status::candidate;
        name.run = run;
        demoted.push_back(name);
      } else if (std::abs(name.confidence - old_confidence[name.id]) < least_change) {
        continue;
      }
      scores.push_back({claim_for(name.status), std::move(name)});
    }
  }
  FactRecorder(database, run).record(scores);
  return demoted;
}

}  // namespace

std::vector<StoredName> recheck_names(Database& database, std::optional<RunId> run,
                                      double least_confidence, const Workers& workers,
                                      const Cancellation& cancellation) {
  return recheck_some(
      database, run, [](NameId) { return true; }, least_confidence, workers, cancellation);
}

std::vector<StoredName> recheck_dependents(Database& database, RunId run,
                                           std::span<const GoneName> gone, const Workers& workers) {
  const std::vector<NameId> dependents = dependents_of(database, gone);
  if (dependents.empty()) return {};
  return recheck_some(
      database, run, [&](NameId id) { return std::ranges::binary_search(dependents, id); },
      still_supported, workers, Cancellation());
}

}  // namespace unhash
