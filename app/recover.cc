#include "app/recover.h"

#include <algorithm>

#include "app/recheck.h"
#include "app/settle.h"

namespace unhash {
namespace {

bool on_gpu(const Machine& machine) {
  return machine.engines().all.front()->is_gpu();
}

// Measures each round of a run against the clock.
class Pacer {
 public:
  Pacer(const Machine& machine, const Cancellation& stop) : machine_(machine), stop_(stop) {}

  // `total` is what the engines have done in the whole run.
  Pace after_round(RoundKind kind, const StrategyFigures& total) {
    const double busy = (total.seconds - before_.seconds) / std::ssize(machine_.engines().all);
    const double idle = std::max(clock_.seconds() - started_ - busy, 0.0);
    // An expansion takes what its names need, and says nothing of a larger round.
    if (kind != RoundKind::expand && kind != RoundKind::resolve) {
      // The first round also waits for the dictionary, which happens only once.
      const bool first = rate_ == 0;
      idle_ = first ? idle / 2 : (idle_ + idle) / 2;
      // Scoring grows with the round, and a larger one would not repay that part.
      overhead_ = first ? idle_ : std::min(idle, 1.3 * overhead_);
      if (busy > 0) rate_ = (total.hashed - before_.hashed) / busy;
    }
    if (kind == RoundKind::deepen) {
      const double covered = total.covered - before_.covered;
      // The last rounds of a run are smaller only for want of time.
      const bool stalled =
          covered < 1.3 * most_covered_ && stop_.seconds_left() > 8 * (busy + idle);
      stalls_ = stalled ? stalls_ + 1 : 0;
      most_covered_ = std::max(most_covered_, covered);
    }
    if (total.found > before_.found) stalls_ = 0;
    if (total.found - before_.found > paying_share * total.found) last_paid_ = clock_.seconds();
    before_ = total;
    started_ = clock_.seconds();
    if (!on_gpu(machine_) || rate_ == 0) return {stop_.seconds_left(), rate_, overhead_};
    // While the host plans, a CPU's cores are at work, but a GPU waits. And a small round is mostly
    // set-up, so it understates what any GPU can do.
    constexpr double slowest_gpu = 2e9;
    // Finds wait for the end of their round, so rounds grow long only when they have stopped
    // paying.
    const double patience = std::clamp((started_ - last_paid_) / 2, idle_ / 2, 8 * idle_);
    return {stop_.seconds_left(), std::max(rate_, slowest_gpu), patience};
  }

  // Whether deeper rounds have stopped finding names, and have stopped growing too: their lists
  // have run out, or all that is left would be chance.
  bool is_exhausted() const { return stalls_ >= 4; }

 private:
  // A round pays if it finds this share of all that the run has.
  static constexpr double paying_share = 0.01;

  const Machine& machine_;
  const Cancellation& stop_;
  Stopwatch clock_;
  StrategyFigures before_;
  double started_ = 0;
  double last_paid_ = 0;
  double idle_ = 0;
  double overhead_ = 0;  // The time that even a small round takes.
  double rate_ = 0;
  double most_covered_ = 0;
  int stalls_ = 0;
};

// Planning and scoring keep in memory what they have read of the database, so they start afresh
// when another operation has changed it.
struct Planner {
  Planner(Database& database, const Workers& workers, const RecoveryOptions& options,
          const Cancellation& stop)
      : training(database, workers, options.memory), recovery(database, training, options, stop) {}

  Training training;
  Recovery recovery;
};

// The rounds of one run.
class Rounds {
 public:
  Rounds(Database& database, const RecoverRequest& request, const Machine& machine,
         const Caller& caller)
      : database_(database),
        machine_(machine),
        caller_(caller),
        options_(recovery_options(request, machine)),
        is_paced_(stop_.time_limit() && !request.effort) {}

  RunSummary run() {
    // The first round is planned while the engines open, and is undone if they cannot.
    Transaction opening(database_);
    Pacer pacer(machine_, stop_);
    bool complete = unless_stopped([&] { plan({stop_.seconds_left()}); });
    Run run(database_, caller_.until(stop_), machine_);
    opening.commit();

    DatabaseJournal journal(database_, run.id(), "", stop_, [&](Matches all) {
      return hopeless_matches(database_, planner_->training, std::move(all));
    });
    Runner runner(machine_, stop_, [&](const Progress& progress) {
      caller_.tell(progress_event(progress));
      give_way();
    });
    if (is_paced_) runner.progress().planned_seconds = stop_.time_limit();
    while (round_ && complete) {
      const RoundKind kind = round_->kind;
      const bool in_time = unless_stopped([&] { complete = search_round(runner, journal); });
      complete =
          complete && in_time && !stop_.requested() && stop_.seconds_left() >= planning_seconds_;
      const Pace pace = pacer.after_round(kind, runner.progress().total);
      if (!complete || (is_paced_ && pacer.is_exhausted())) break;
      is_stale_ = run.settle() || is_stale_;
      give_way();
      plan(pace);
    }
    RunSummary summary = run.end(complete, runner.progress());
    summary.exhausted = is_paced_ && complete && pacer.is_exhausted();
    return summary;
  }

 private:
  void give_way() { is_stale_ = caller_.give_way() || is_stale_; }

  // No round may be in hand, since its task makers read the old planner.
  Planner& fresh_planner() {
    if (std::exchange(is_stale_, false)) planner_ = nullptr;
    if (!planner_) planner_ = std::make_unique<Planner>(database_, workers_, options_, stop_);
    return *planner_;
  }

  void plan(const Pace& pace) {
    const Stopwatch clock;
    round_ = fresh_planner().recovery.plan(is_paced_ ? std::optional(pace) : std::nullopt);
    planning_seconds_ = clock.seconds();
  }

  // Returns whether the round is complete.
  bool search_round(Runner& runner, DatabaseJournal& journal) {
    const auto count = [&](const Accepted& accepted) {
      runner.progress().total.found += static_cast<std::int64_t>(accepted.fresh);
    };
    const RoundKind kind = round_->kind;
    runner.progress().round = round_->number;
    // The first expansion of a large game may outlast the run, so what it finds is decided as it
    // goes.
    const bool by_parts = is_paced_ && kind == RoundKind::expand;
    constexpr std::size_t part = 3;
    std::span<const TaskMaker> makers = round_->makers;
    bool complete = true;
    for (; complete && by_parts && makers.size() > part; makers = makers.subspan(part)) {
      complete = runner.run(makers.first(part), journal);
      if (complete && !is_stale_)
        count(decide_pending(journal, planner_->training, true, Rescoring::of_matched_targets));
    }
    // Scoring would leave a GPU idle. A run to an effort must wait, or its names would depend on
    // time.
    const bool overlaps = is_paced_ && !by_parts && !uses_mentions(kind) && on_gpu(machine_);
    complete =
        complete && runner.run(makers, journal, overlaps ? Return::early : Return::when_done);
    round_.reset();
    const Stopwatch scoring;
    Planner& planner = fresh_planner();
    count(decide_round(journal, planner.training, complete, planner.recovery, kind));
    stop_.reserve(scoring.seconds());
    return complete;
  }

  // Scoring may outlast the limit by a little. Matches that it has no time for wait for the next
  // run.
  std::optional<double> scoring_limit() const {
    const std::optional<double> limit = stop_.time_limit();
    return limit ? std::optional(*limit + std::max(1.5, *limit / 12)) : std::nullopt;
  }

  Database& database_;
  const Machine& machine_;
  const Caller& caller_;
  RecoveryOptions options_;
  Cancellation stop_ = caller_.share_of_time(1);
  Cancellation never_;
  Cancellation overtime_{never_, scoring_limit()};
  Workers workers_{machine_.workers(), overtime_};
  bool is_paced_;
  bool is_stale_ = false;  // Names or targets have changed since the planner was made.
  std::unique_ptr<Planner> planner_;
  std::optional<Round> round_;
  double planning_seconds_ = 0;
};

// As learned words, hints are likelier to the model, now and when their names are scored again.
void learn_hints(Database& database, const std::vector<std::string>& hints, const Caller& caller) {
  Operation operation(database, caller);
  add_words(database, hints, operation.origin("hints"));
  operation.commit();
}

}  // namespace

RecoveryOptions recovery_options(const RecoverRequest& request, const Machine& machine) {
  return {request.effort.value_or(RecoveryOptions{}.effort), request.seed, machine.memory_share(),
          machine.sort_device(), request.focus};
}

RunSummary recover(Database& database, const RecoverRequest& request, const Machine& machine,
                   const Caller& caller) {
  if (needs_recheck(database)) {
    constexpr std::size_t most_shown = 20;
    caller.note(describe_demoted(
        recheck(database, {"recheck", caller.cancellation, caller.workers}), most_shown));
  }
  if (!request.focus.hints.empty())
    learn_hints(database, request.focus.hints,
                {"learn the hints", caller.cancellation, caller.workers});
  try_every_scheme(database, FollowingArchives::left_out);
  return Rounds(database, request, machine, caller).run();
}

}  // namespace unhash
