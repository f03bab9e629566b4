#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <map>
#include <string>

#include "search/running/ledger.h"

namespace unhash {

// Keeps a run's finished ranges, its matches and their cost in the database. The matches are
// *pending* there until their round or search is complete.
class DatabaseJournal final : public Journal {
 public:
  // Returns those of the pending matches that can be dropped. It is asked when they are too many.
  using Thinner = std::function<Matches(Matches)>;

  // `pattern` is that of a search, or empty for rounds of recovery.
  DatabaseJournal(Database& database, RunId run, std::string pattern, const Cancellation& stop,
                  Thinner thinner);

  Database& database() { return database_; }
  RunId run() const { return run_; }
  Ledger& ledger() { return ledger_; }

  std::vector<WorkItem> assign(Task task, std::int64_t number) override {
    return ledger_.assign(std::move(task), number);
  }
  void add(TaskMatches matches) override;
  void note(const TrackedTask& tracked, Range range, const StrategyFigures& cost) override;
  void commit(double share_done) override;
  // Adds the cost of work whose ranges go straight to the ledger.
  void charge(const StrategyFigures& cost);

  Matches pending() const { return pending_matches(database_, pattern_); }
  void forget_pending();

 private:
  void thin_pending();

  Database& database_;
  RunId run_;
  std::string pattern_;
  const Cancellation& stop_;
  Thinner thinner_;
  Ledger ledger_;
  // Tables match one name many times over. This has the first task to match each that is pending.
  boost::unordered_flat_map<std::uint64_t, std::int64_t> first_tasks_;
  std::int64_t room_for_pending_;
  // These two wait for the next commit.
  TaskMatches matches_;
  std::map<std::string, StrategyFigures> costs_;
};

}  // namespace unhash
