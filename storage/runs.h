#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/database.h"
#include "storage/records.h"

namespace unhash {

// What a strategy cost and found.
struct StrategyFigures {
  std::string strategy;
  double hashed = 0;
  double covered = 0;  // Names tried, those skipped by algebra included.
  double seconds = 0;  // The time that engines spent on it, added over the engines.
  std::int64_t matches = 0;
  std::int64_t found = 0;

  StrategyFigures& operator+=(const StrategyFigures& other);
};

struct RunRecord {
  RunId id = 0;
  std::string command;
  std::string device;
  std::string started;
  double seconds = 0;
  std::string outcome;  // Empty while it runs, and if it was killed.
  std::optional<std::int64_t> targets;
  std::optional<std::int64_t> named;
  double share_done = 0;
  bool reversible = false;  // It can be undone, or redone if it is undone.
  std::optional<RunId> undone_by;
  std::optional<RunId> subject;             // Of an undo or a redo.
  std::vector<StrategyFigures> strategies;  // The most fruitful first.

  StrategyFigures total() const;
};

RunId begin_run(Database& database, std::string_view command);
void set_run_device(Database& database, RunId run, std::string_view device);
void set_run_progress(Database& database, RunId run, double seconds, double share_done);
void add_run_figures(Database& database, RunId run, const StrategyFigures& figures);
// Also notes how many targets there are and how many have a name.
void end_run(Database& database, RunId run, std::string_view outcome);

// The latest `count` runs, oldest first.
std::vector<RunRecord> latest_runs(const Database& database, std::uint64_t count);
std::optional<RunRecord> find_run(const Database& database, RunId run);
// The run that a writer is at now. Verdicts that it gave way to may have come after it.
std::optional<RunId> run_at_work(const Database& database);
// The names that a run recovered and that are still believed, sorted.
std::vector<std::string> names_recovered_by(const Database& database, RunId run);

}  // namespace unhash
