#include "search/recovery.h"

#include <algorithm>
#include <cmath>
#include <future>
#include <list>

#include "dictionary/logarithm.h"
#include "search/schedule.h"
#include "search/strategies/strategies.h"
#include "search/weighing/verdicts.h"
#include "storage/schemes.h"

namespace unhash {
namespace {

// What is kept of one scheme from round to round.
struct Study {
  Study(const Database& database, const StoredScheme& scheme, const RecoveryOptions& options,
        const Workers& workers)
      : corpus(database, scheme), vocabularies(corpus, options, workers), judge(corpus, workers) {}

  Corpus corpus;
  VocabularyCache vocabularies;
  Judge judge;
  std::future<void> studying;  // The judge learns while the engines search.
};

// One subject of a round. Its vocabulary is cut when its first strategy needs it.
struct Assignment {
  Study& study;
  Subject subject;
  std::shared_ptr<const Vocabulary> vocabulary;
};

std::vector<std::string> names_within(const Corpus& corpus, const Horizon& horizon) {
  std::vector<std::string> names;
  if (corpus.scheme.scheme.layout == Layout::whole) return names;
  for (const auto* lessons : {&corpus.given, &corpus.recovered}) {
    for (const Lesson& lesson : *lessons) {
      if (lesson.within(horizon)) names.push_back(lesson.text);
    }
  }
  return names;
}

}  // namespace

class Recovery::State {
 public:
  State(Database& database, const RecoveryOptions& options, const Workers& workers)
      : database_(database), options_(options), workers_(workers) {}

  std::optional<Round> plan(const std::optional<Pace>& pace) {
    Transaction transaction(database_);
    // A run against the clock need not end as an unbroken one would, and is the better for them.
    if (pace) confirm_previewed(database_);
    RecoveryState state = load_recovery(database_);
    const News news = news_since(database_, state.followed, state.rounds + 1);
    const bool chosen = choose_round(state, news, options_.effort, pace);
    save_recovery(database_, state);
    transaction.commit();
    return chosen ? std::optional(round_for(state)) : std::nullopt;
  }

  std::size_t weigh(RunId run, const std::vector<Match>& matches, Weighing weighing) {
    Transaction transaction(database_);
    Yields found;
    for (Study& study : studies()) {
      pass_verdicts(database_, run, study.judge, study.corpus.scheme, matches, weighing, found);
    }
    RecoveryState state = load_recovery(database_);
    if (weighing == Weighing::final && !state.open.empty()) {
      finish_round(state, found);
      save_recovery(database_, state);
    }
    transaction.commit();
    return total_of(found);
  }

 private:
  std::list<Study>& studies() {
    if (studies_.empty()) {
      const std::vector<StoredScheme> schemes = stored_schemes(database_);
      RecoveryOptions each = options_;
      each.memory /= std::max<std::size_t>(schemes.size(), 1);
      for (const StoredScheme& scheme : schemes)
        studies_.emplace_back(database_, scheme, each, workers_);
    }
    for (Study& study : studies_) {
      if (study.studying.valid()) study.studying.get();
      study.corpus.refresh(database_);
    }
    return studies_;
  }

  std::vector<std::shared_ptr<Assignment>> assignments_for(const RecoveryState& state) {
    const RoundPlan& plan = state.open.back();
    std::vector<std::shared_ptr<Assignment>> assignments;
    for (Study& study : studies()) {
      std::vector<Target> targets = open_targets(database_, study.corpus.scheme.id, plan.horizon);
      if (plan.kind == RoundKind::catch_up) {
        std::erase_if(targets,
                      [&](const Target& target) { return target.id <= state.deep_target; });
      }
      for (Subject& subject :
           subjects_for(study.corpus, targets, names_within(study.corpus, plan.horizon))) {
        if (subject.goals.empty()) continue;
        assignments.push_back(std::make_shared<Assignment>(Assignment{study, std::move(subject)}));
      }
    }
    return assignments;
  }

  Round round_for(const RecoveryState& state) {
    const RoundPlan& plan = state.open.back();
    const auto assignments = assignments_for(state);
    const auto claim = [](const Assignment& assignment) {
      return std::sqrt(std::ssize(assignment.subject.goals));
    };
    double claims = 0;
    for (const auto& assignment : assignments) claims += claim(*assignment);
    const auto followed =
        plan.kind == RoundKind::follow_up ? std::optional(state.followed) : std::nullopt;
    Round round{plan.horizon.round};
    for (const Strategy& strategy : strategies()) {
      const double share = share_of_steps(strategy.name, followed ? Yields{} : state.yields);
      for (const auto& assignment : assignments) {
        const double steps = from_bits(plan.depth) * share * claim(*assignment) / claims;
        round.makers.emplace_back([=, this, horizon = plan.horizon, &strategy] {
          auto& [study, subject, vocabulary] = *assignment;
          if (!study.studying.valid()) {
            study.studying = std::async(std::launch::async, &Judge::study, &study.judge);
          }
          if (!vocabulary)
            vocabulary = study.vocabularies.vocabulary(subject.view, horizon, followed);
          std::vector<Task> tasks = strategy.tasks({study.corpus.scheme, subject, *vocabulary,
                                                    options_, workers_, horizon.round, steps});
          for (Task& task : tasks) task.strategy = strategy.name;
          return tasks;
        });
      }
    }
    return round;
  }

  Database& database_;
  RecoveryOptions options_;
  const Workers& workers_;
  std::list<Study> studies_;
};

Recovery::Recovery(Database& database, const RecoveryOptions& options, const Workers& workers)
    : state_(std::make_unique<State>(database, options, workers)) {}

Recovery::~Recovery() = default;

std::optional<Round> Recovery::plan(const std::optional<Pace>& pace) {
  return state_->plan(pace);
}

std::size_t Recovery::close(RunId run, const std::vector<Match>& matches) {
  return state_->weigh(run, matches, Weighing::final);
}

std::size_t Recovery::preview(RunId run, const std::vector<Match>& matches) {
  return state_->weigh(run, matches, Weighing::preview);
}

}  // namespace unhash
