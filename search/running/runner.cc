#include "search/running/runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <future>
#include <utility>
#include <variant>

#include "base/error.h"

namespace unhash {
namespace {

using SpelledHit = std::variant<std::monostate, Match, DecoyMatch>;

// Tries the members that have matched behind a task's second start, if it has one.
class SecondTest {
 public:
  explicit SecondTest(const WorkItem& item) : task_(item.task()) {
    if (!task_.second_start) return;
    for (const std::uint32_t goal : item.goals) values_.insert((*task_.goals)[goal].value);
  }

  bool passes(std::string member) const {
    if (!task_.second_start) return true;
    member.replace(0, task_.second_start->first.size(), task_.second_start->second);
    return values_.contains(task_.scheme.scheme.hash(member));
  }

 private:
  const Task& task_;
  boost::unordered_flat_set<std::uint64_t> values_;
};

// Nothing if the member has the goal's hash but fails the second test, or the whole name lacks the
// target's key.
SpelledHit match_for(const WorkItem& item, const Hit& hit, const SecondTest& second_test) {
  const Task& task = item.task();
  if (hit.goal >= item.goals.size() + item.decoys().count || hit.index >= task.space.size()) {
    throw DeviceError("the device reported a hit outside its search");
  }
  const std::string member = task.space.spell(hit.index);
  if (!second_test.passes(member)) return {};
  if (hit.goal >= item.goals.size()) {
    if (member.empty() || member.size() > longest_name) return {};
    return DecoyMatch{task.scheme.id, item.decoys().level, member};
  }
  const Goal& goal = (*task.goals)[item.goals[hit.goal]];
  const Scheme& scheme = task.scheme.scheme;
  if (scheme.hash(member) != goal.value) {
    throw DeviceError(fmt::format("the device reported that '{}' hashes to {:x}, which is false",
                                  member, goal.value));
  }
  std::string name = goal.prefix + member + goal.suffix;
  if (name.empty() || name.size() > longest_name || scheme.folded_key(name) != goal.target.key) {
    return {};
  }
  return Match{goal.target.id, std::move(name), task.strategy, task.source, task.pattern_size};
}

// Makes each batch of tasks on a thread of its own.
class TaskPrefetcher {
 public:
  explicit TaskPrefetcher(std::span<const TaskMaker> makers) : makers_(makers) {}

  bool exhausted() const { return makers_.empty() && !next_.valid() && !cut_short_; }

  void make_next() {
    if (makers_.empty() || next_.valid()) return;
    next_ = std::async(std::launch::async, std::cref(makers_.front()));
    makers_ = makers_.subspan(1);
  }

  std::optional<std::vector<Task>> take(std::chrono::milliseconds patience) {
    if (!next_.valid() || next_.wait_for(patience) != std::future_status::ready) return {};
    try {
      return next_.get();
    } catch (const CancelledError&) {
      cut_short_ = true;
      return {};
    }
  }

 private:
  std::span<const TaskMaker> makers_;
  std::future<std::vector<Task>> next_;
  bool cut_short_ = false;  // A maker saw the stop, which the caller is about to.
};

}  // namespace

double Progress::share_done() const {
  const auto ratio = [](double part, double whole) { return part < whole ? part / whole : 1; };
  if (planned_seconds) return ratio(seconds, *planned_seconds);
  return counts_skipped ? ratio(share_skipped + share_searched, 1)
                        : ratio(share_searched, 1 - share_skipped);
}

std::optional<double> Progress::seconds_left() const {
  if (planned_seconds) return std::max(0.0, *planned_seconds - seconds);
  // A long join takes its first strides a position at a time, which says nothing of its pace.
  if (share_searched == 0 || total.covered < 1000) return std::nullopt;
  return seconds_searching * std::max(0.0, 1 - share_skipped - share_searched) / share_searched;
}

Runner::Runner(const Machine& machine, const Cancellation& stop, Observer observer)
    : machine_(machine), stop_(stop), observer_(std::move(observer)), dispatcher_(machine) {}

Progress& Runner::progress() {
  progress_.seconds = stop_.elapsed();
  return progress_;
}

bool Runner::run(std::span<const TaskMaker> makers, Journal& journal, Return when) {
  const Stopwatch clock;
  progress_.share_skipped = progress_.share_searched = 0;
  // Tasks left from the call before keep their numbers, and are no share of this one.
  position_shares_.assign(dispatcher_.idle() ? 0 : position_shares_.size(), 0);
  TaskPrefetcher prefetcher(makers);
  bool complete = true;
  const auto stop_work = [&] {
    complete = false;
    dispatcher_.abandon();
    journal.commit(progress().share_done());  // The last strides may outlast the process.
  };
  while (!dispatcher_.idle() || (complete && !prefetcher.exhausted())) {
    if (complete && stop_.requested() && (dispatcher_.waiting() > 0 || !prefetcher.exhausted()))
      stop_work();
    if (complete) {
      // One batch ahead, so that no more than two are in memory.
      if (dispatcher_.waiting() <= latest_items_) prefetcher.make_next();
      if (auto tasks = prefetcher.take(std::chrono::milliseconds(dispatcher_.idle() ? 20 : 0))) {
        dispatch(std::move(*tasks), 1.0 / std::ssize(makers), journal);
        continue;
      }
    }
    for (const Stride& stride : dispatcher_.collect()) {
      if (!record(stride, journal)) stop_work();
    }
    progress_.seconds_searching = clock.seconds();
    commit_if_due(journal);
    observer_(progress());
    if (when == Return::early && complete && prefetcher.exhausted() &&
        dispatcher_.waiting() <= latest_items_)
      break;
  }
  journal.commit(progress().share_done());
  return complete;
}

void Runner::dispatch(std::vector<Task> tasks, double share, Journal& journal) {
  double positions = 0;
  for (const Task& task : tasks) positions += static_cast<double>(task.space.size());
  const double position_share = share / std::max(positions, 1.0);
  std::size_t items = 0;
  for (Task& task : tasks) {
    for (WorkItem& item : journal.assign(std::move(task), std::ssize(position_shares_))) {
      share -= position_share * static_cast<double>(item.range.size());
      if (!progress_.first_search) progress_.first_search = stop_.elapsed();
      dispatcher_.add(std::move(item));
      ++items;
    }
    position_shares_.push_back(position_share);
  }
  progress_.share_skipped += std::max(share, 0.0);
  if (items > 0) latest_items_ = items;
}

bool Runner::record(const Stride& stride, Journal& journal) {
  constexpr std::size_t matches_at_once = 1 << 15;
  const TrackedTask& tracked = *stride.item->tracked;
  const auto covered = static_cast<double>(stride.range.size());
  StrategyFigures cost{tracked.task.strategy, stride.result.hashed, covered, stride.seconds};
  const SecondTest second_test(*stride.item);
  for (std::span hits(stride.result.hits); !hits.empty();) {
    std::vector<SpelledHit> spelled(std::min(hits.size(), matches_at_once));
    machine_.workers().for_each_run(spelled.size(), 512, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i)
        spelled[i] = match_for(*stride.item, hits[i], second_test);
    });
    hits = hits.subspan(spelled.size());
    TaskMatches matches;
    for (SpelledHit& hit : spelled) {
      if (auto* match = std::get_if<Match>(&hit))
        matches.of_targets.push_back({tracked.number, std::move(*match)});
      if (auto* decoy = std::get_if<DecoyMatch>(&hit))
        matches.of_decoys.push_back(std::move(*decoy));
    }
    cost.matches += std::ssize(matches.of_targets);
    journal.add(std::move(matches));
    if (hits.empty()) break;
    if (stop_.requested()) return false;
    journal.commit(progress().share_done());
    observer_(progress());
  }
  journal.note(tracked, stride.range, cost);
  progress_.total += cost;
  progress_.share_searched += covered * position_shares_[tracked.number];
  return true;
}

// A kill loses at most a tenth of a short run, and a few seconds of a long one.
void Runner::commit_if_due(Journal& journal) {
  if (since_commit_.seconds() < std::clamp(stop_.elapsed() / 10, 0.02, 3.0)) return;
  since_commit_ = {};
  journal.commit(progress().share_done());
}

}  // namespace unhash
