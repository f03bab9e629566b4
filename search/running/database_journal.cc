#include "search/running/database_journal.h"

#include <algorithm>
#include <bit>

namespace unhash {
namespace {

// Past this many, the pending matches are thinned to each target's likeliest.
constexpr std::int64_t most_pending = 200'000;

}  // namespace

DatabaseJournal::DatabaseJournal(Database& database, RunId run, std::string pattern,
                                 const Cancellation& stop, Thinner thinner)
    : database_(database),
      run_(run),
      pattern_(std::move(pattern)),
      stop_(stop),
      thinner_(std::move(thinner)),
      ledger_(database),
      room_for_pending_(most_pending - count_pending(database, pattern_)) {}

void DatabaseJournal::add(TaskMatches matches) {
  const auto is_first = [&](std::uint64_t identity, std::int64_t task) {
    const auto [first, is_new] = first_tasks_.try_emplace(identity, task);
    if (!is_new && first->second <= task) return false;
    first->second = task;
    return true;
  };
  for (TaskMatch& found : matches.of_targets) {
    // A match that comes again with another price is passed on, as the lower one counts.
    const auto price = std::bit_cast<std::uint64_t>(found.match.price);
    if (is_first(fingerprint_of(found.match.name) + found.match.target + price, found.task))
      matches_.of_targets.push_back(std::move(found));
  }
  for (DecoyMatch& decoy : matches.of_decoys) {
    if (is_first(fingerprint_of(decoy.name) + decoy.code(), 0))
      matches_.of_decoys.push_back(std::move(decoy));
  }
}

void DatabaseJournal::note(const TrackedTask& tracked, Range range, const StrategyFigures& cost) {
  ledger_.note(tracked.space, range, tracked.goals);
  charge(cost);
}

void DatabaseJournal::charge(const StrategyFigures& cost) {
  costs_.try_emplace(cost.strategy, StrategyFigures{cost.strategy}).first->second += cost;
}

void DatabaseJournal::commit(double share_done) {
  Transaction transaction(database_);
  // Rows are inserted in the order of the table, which is quicker.
  std::ranges::stable_sort(matches_.of_targets, {},
                           [](const TaskMatch& found) { return found.match.target; });
  add_pending(database_, pattern_, matches_);
  ledger_.save(!pattern_.empty());
  for (const auto& [strategy, cost] : costs_) add_run_figures(database_, run_, cost);
  set_run_progress(database_, run_, stop_.elapsed(), share_done);
  // The process may be ended before the run is.
  if (stop_.cancelled()) end_run(database_, run_, "interrupted");
  transaction.commit();
  room_for_pending_ -= std::ssize(matches_);
  matches_ = {};
  costs_.clear();
  if (room_for_pending_ < 0 && !stop_.requested()) thin_pending();
}

// Thinning in several steps keeps the same matches as in one, so its timing does not matter.
void DatabaseJournal::thin_pending() {
  const Matches dropped = thinner_(pending());
  Transaction transaction(database_);
  drop_pending(database_, pattern_, dropped);
  first_tasks_.clear();
  transaction.commit();
  const std::int64_t kept = count_pending(database_, pattern_);
  room_for_pending_ = std::max(most_pending - kept, kept);
}

void DatabaseJournal::forget_pending() {
  clear_pending(database_, pattern_);
  prune_ledger(database_);
  room_for_pending_ = most_pending;
  first_tasks_.clear();
}

}  // namespace unhash
