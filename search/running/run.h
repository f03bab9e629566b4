#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "names/false_names.h"
#include "search/running/ledger.h"
#include "search/running/runner.h"

namespace unhash {

// How a run went.
struct RunSummary {
  RunRecord record;
  bool complete = false;
  Progress progress;
  FalseNames false_names;
  bool exhausted = false;      // It ended before its time, since more would have found nothing.
  std::string settled_scheme;  // That its names showed for archives which did not tell theirs.
};

// A command that searches, from its row in `runs` to its outcome. It is the journal that keeps
// finished ranges, their matches and their cost in the database.
class Run final : public Journal {
 public:
  // `pattern` is that of a search, or empty for rounds of recovery.
  Run(Database& database, Training& training, const std::string& command, std::string pattern,
      const Machine& machine, const Cancellation& stop, Observer observer);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  // A run that was not ended has failed.
  ~Run() override;

  RunId id() const { return id_; }
  const std::string& pattern() const { return pattern_; }
  Database& database() { return database_; }
  Training& training() { return training_; }
  const Machine& machine() const { return machine_; }
  Ledger& ledger() { return ledger_; }
  Progress& progress() { return runner_.progress(); }

  // `observer` is shown the matches that are dropped before a decision, as too many are pending.
  void on_dropped(std::function<void(std::span<const Match>)> observer) {
    on_dropped_ = std::move(observer);
  }

  // False if it was stopped first.
  bool search(std::span<const TaskMaker> makers, Return when = Return::when_done) {
    return runner_.run(makers, *this, when);
  }

  // Decides on the pending matches, and forgets them if their search is complete.
  Accepted decide(bool complete, Rescoring rescoring = Rescoring::all);
  // The same for the matches of a round, which is then closed.
  void decide(bool complete, Recovery& recovery, RoundKind kind);

  // The outcome is `complete` unless the caller or the time limit cut it short.
  RunSummary end(bool complete);

  std::vector<WorkItem> assign(Task task, std::int64_t number) override;
  void add(TaskMatches matches) override;
  void note(const TrackedTask& tracked, Range range, const StrategyFigures& cost) override;
  void commit() override;
  // The cost of work whose ranges go straight to the ledger.
  void charge(const StrategyFigures& cost);

 private:
  void bound_pending();

  Database& database_;
  Training& training_;
  std::string pattern_;
  const Machine& machine_;
  const Cancellation& stop_;
  RunId id_;
  bool ended_ = false;
  Runner runner_;
  Ledger ledger_;
  // Tables match one name many times over. This has the first task to match each that is pending.
  boost::unordered_flat_map<std::uint64_t, std::int64_t> first_tasks_;
  // Not yet committed.
  TaskMatches matches_;
  std::map<std::string, StrategyFigures> costs_;
  std::int64_t room_for_pending_;
  std::function<void(std::span<const Match>)> on_dropped_;
};

}  // namespace unhash
