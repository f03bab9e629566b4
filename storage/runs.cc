#include "storage/runs.h"

#include <algorithm>

#include "storage/facts.h"
#include "storage/query.h"

namespace unhash {

StrategyFigures& StrategyFigures::operator+=(const StrategyFigures& other) {
  hashed += other.hashed;
  covered += other.covered;
  seconds += other.seconds;
  matches += other.matches;
  found += other.found;
  return *this;
}

StrategyFigures RunRecord::total() const {
  StrategyFigures sum{"total"};
  for (const StrategyFigures& figures : strategies) sum += figures;
  return sum;
}

RunId begin_run(Database& database, std::string_view command) {
  return query_integer(database, R"(
    INSERT INTO runs (command, reversible, names_before)
    SELECT ?1, 1, coalesce(max(id), 0) FROM name_facts RETURNING id)",
                       command);
}

void set_run_device(Database& database, RunId run, std::string_view device) {
  change(database, "UPDATE runs SET device = ?2 WHERE id = ?1", run, device);
}

void set_run_progress(Database& database, RunId run, double seconds, double share_done) {
  change(database, "UPDATE runs SET seconds = ?2, share_done = ?3 WHERE id = ?1", run, seconds,
         share_done);
}

void add_run_figures(Database& database, RunId run, const StrategyFigures& figures) {
  change(database, R"(
    INSERT INTO run_strategies VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
    ON CONFLICT DO UPDATE SET hashed = hashed + ?3, covered = covered + ?4,
      seconds = seconds + ?5, matches = matches + ?6, found = found + ?7)",
         run, figures.strategy, figures.hashed, figures.covered, figures.seconds, figures.matches,
         figures.found);
}

void end_run(Database& database, RunId run, std::string_view outcome) {
  change(database, R"(
    UPDATE runs SET outcome = ?2, (targets, named) = (SELECT targets, named FROM totals)
    WHERE id = ?1)",
         run, outcome);
  if (query_integer(database, "SELECT device != '' FROM runs WHERE id = ?1", run) == 1)
    prune_old_scores(database);
}

std::optional<RunRecord> find_run(const Database& database, RunId run) {
  auto record = query_one<RunRecord>(database, R"(
    SELECT id, command, device, started, seconds, outcome, targets, named, share_done, reversible,
           undone_by, subject
    FROM runs WHERE id = ?1)",
                                     run);
  if (!record) return std::nullopt;
  record->strategies = query<StrategyFigures>(database, R"(
    SELECT strategy, hashed, covered, seconds, matches, found FROM run_strategies
    WHERE run = ?1 ORDER BY found DESC, strategy)",
                                              run);
  return record;
}

std::vector<RunRecord> latest_runs(const Database& database, std::uint64_t count) {
  std::vector<RunRecord> runs;
  // Run 0 only stands for what the first release was given.
  for (const RunId id : query<RunId>(
           database, "SELECT id FROM runs WHERE id > 0 ORDER BY id DESC LIMIT ?1", count)) {
    if (auto run = find_run(database, id)) runs.push_back(std::move(*run));
  }
  std::ranges::reverse(runs);
  return runs;
}

std::optional<RunId> run_at_work(const Database& database) {
  // A killed run has no outcome either, so the lock must name the same command.
  const std::string writer = running_writer(database.path()).value_or("");
  return Statement(database, R"(
    SELECT id FROM (SELECT id, command FROM runs WHERE outcome IS NULL ORDER BY id DESC LIMIT 1)
    WHERE instr(?1, substr(command, 1, 100)))")
      .with(writer)
      .single_integer();
}

std::vector<std::string> names_recovered_by(const Database& database, RunId run) {
  return query<std::string>(
      database, "SELECT name FROM target_names WHERE run = ?1 AND status = 'recovered' ORDER BY 1",
      run);
}

}  // namespace unhash
