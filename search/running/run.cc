#include "search/running/run.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "base/error.h"

namespace unhash {
namespace {

// Past this many, the pending matches are thinned to each target's likeliest.
constexpr std::int64_t most_pending = 200'000;

}  // namespace

Run::Run(Database& database, Training& training, const std::string& command, std::string pattern,
         const Machine& machine, const Cancellation& stop, Observer observer)
    : database_(database),
      training_(training),
      pattern_(std::move(pattern)),
      machine_(machine),
      stop_(stop),
      id_(begin_run(database, command)),
      runner_(machine, stop, std::move(observer)),
      ledger_(database),
      room_for_pending_(most_pending - count_pending(database, pattern_)) {
  set_run_device(database_, id_, machine_.device_name());
}

Run::~Run() {
  try {
    if (!ended_) end_run(database_, id_, "failed");
  } catch (const Error&) {
    return;  // The disk is full, and the error on its way says so.
  }
}

std::vector<WorkItem> Run::assign(Task task, std::int64_t number) {
  return ledger_.assign(std::move(task), number);
}

void Run::add(TaskMatches matches) {
  const auto is_first = [&](std::uint64_t identity, std::int64_t task) {
    const auto [first, is_new] = first_tasks_.try_emplace(identity, task);
    if (!is_new && first->second <= task) return false;
    first->second = task;
    return true;
  };
  for (TaskMatch& found : matches.of_targets) {
    if (is_first(fingerprint_of(found.match.name) + found.match.target, found.task))
      matches_.of_targets.push_back(std::move(found));
  }
  for (DecoyMatch& decoy : matches.of_decoys) {
    if (is_first(fingerprint_of(decoy.name) + decoy.code(), 0))
      matches_.of_decoys.push_back(std::move(decoy));
  }
}

void Run::note(const TrackedTask& tracked, Range range, const StrategyFigures& cost) {
  ledger_.note(tracked.space, range, tracked.goals);
  charge(cost);
}

void Run::charge(const StrategyFigures& cost) {
  costs_.try_emplace(cost.strategy, StrategyFigures{cost.strategy}).first->second += cost;
}

void Run::commit() {
  Transaction transaction(database_);
  // In the order of the table, which then grows at few places.
  std::ranges::stable_sort(matches_.of_targets, {},
                           [](const TaskMatch& found) { return found.match.target; });
  add_pending(database_, pattern_, matches_);
  ledger_.save(!pattern_.empty());
  for (const auto& [strategy, cost] : costs_) add_run_figures(database_, id_, cost);
  set_run_progress(database_, id_, stop_.elapsed(), progress().share_done());
  // There may be no later chance to say so.
  if (stop_.cancelled()) end_run(database_, id_, "interrupted");
  transaction.commit();
  room_for_pending_ -= std::ssize(matches_);
  matches_ = {};
  costs_.clear();
  if (room_for_pending_ < 0 && !stop_.requested()) bound_pending();
}

// Thinning in several steps keeps the same matches as in one, so its timing does not matter.
void Run::bound_pending() {
  const Matches dropped =
      hopeless_matches(database_, training_, pending_matches(database_, pattern_));
  Transaction transaction(database_);
  drop_pending(database_, pattern_, dropped);
  first_tasks_.clear();
  transaction.commit();
  if (on_dropped_) on_dropped_(dropped.of_targets);
  const std::int64_t kept = count_pending(database_, pattern_);
  room_for_pending_ = std::max(most_pending - kept, kept);
}

Accepted Run::decide(bool complete, Rescoring rescoring) {
  Transaction transaction(database_);
  Accepted accepted = decide_names(database_, id_, training_, pending_matches(database_, pattern_),
                                   complete ? Finality::final : Finality::provisional, rescoring);
  if (complete) {
    clear_pending(database_, pattern_);
    prune_ledger(database_);
    room_for_pending_ = most_pending;
    first_tasks_.clear();
  }
  transaction.commit();
  progress().total.found += static_cast<std::int64_t>(accepted.fresh);
  return accepted;
}

void Run::decide(bool complete, Recovery& recovery, RoundKind kind) {
  Transaction transaction(database_);
  // Expansions are many and small. Each matches again the candidates that its names make likelier.
  const Accepted accepted =
      decide(complete, kind == RoundKind::expand ? Rescoring::of_matched_targets : Rescoring::all);
  if (complete) recovery.close(accepted);
  transaction.commit();
}

RunSummary Run::end(bool complete) {
  const char* cut_short = stop_.cancelled() ? "interrupted" : "out of time";
  Transaction transaction(database_);
  set_run_progress(database_, id_, stop_.elapsed(), complete ? 1 : progress().share_done());
  end_run(database_, id_, complete ? "complete" : cut_short);
  transaction.commit();
  ended_ = true;
  return {find_run(database_, id_).value_or(RunRecord{}), complete, progress(),
          estimate_false_names(database_)};
}

}  // namespace unhash
