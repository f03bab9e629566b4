#include "storage/runs.h"

#include <algorithm>

#include "storage/sql.h"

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
  Statement insert(database, R"(
    INSERT INTO runs (command, journalled, names_before)
    SELECT ?1, 1, coalesce(max(id), 0) FROM target_names
    RETURNING id)");
  return insert.with(command).single_integer().value_or(0);
}

void set_run_device(Database& database, RunId run, std::string_view device) {
  Statement(database, "UPDATE runs SET device = ?2 WHERE id = ?1").with(run, device).run();
}

void set_run_progress(Database& database, RunId run, double seconds, double share_done) {
  Statement(database, "UPDATE runs SET seconds = ?2, share_done = ?3 WHERE id = ?1")
      .with(run, seconds, share_done)
      .run();
}

void add_run_figures(Database& database, RunId run, const StrategyFigures& figures) {
  Statement(database, R"(
      INSERT INTO run_strategies (run, strategy, hashed, covered, seconds, matches, found)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
      ON CONFLICT DO UPDATE SET hashed = hashed + ?3, covered = covered + ?4,
        seconds = seconds + ?5, matches = matches + ?6, found = found + ?7)")
      .with(run, figures.strategy, figures.hashed, figures.covered, figures.seconds,
            figures.matches, figures.found)
      .run();
}

void end_run(Database& database, RunId run, std::string_view outcome) {
  Statement(database, R"(
      UPDATE runs SET outcome = ?2,
        targets = (SELECT count(*) FROM targets),
        named = (SELECT count(DISTINCT target) FROM target_names
                 WHERE status = 'known' OR status = 'recovered')
      WHERE id = ?1)")
      .with(run, outcome)
      .run();
}

std::optional<RunRecord> find_run(const Database& database, RunId run) {
  Statement row(database, R"(
      SELECT command, device, started, seconds, outcome, targets, named, share_done, journalled,
             undone_by
      FROM runs WHERE id = ?1)");
  if (!row.with(run).next()) return std::nullopt;
  const auto text = [&](int column) { return std::string(row.text(column)); };

  RunRecord record{run,
                   text(0),
                   text(1),
                   text(2),
                   row.real(3),
                   text(4),
                   row.integer_if_any(5),
                   row.integer_if_any(6)};
  record.share_done = row.real(7);
  record.journalled = row.integer(8) != 0;
  record.undone_by = row.integer_if_any(9);
  Statement rows(database, R"(
      SELECT strategy, hashed, covered, seconds, matches, found FROM run_strategies
      WHERE run = ?1 ORDER BY found DESC, strategy)");
  for (rows.with(run); rows.next();) {
    record.strategies.push_back({std::string(rows.text(0)), rows.real(1), rows.real(2),
                                 rows.real(3), rows.integer(4), rows.integer(5)});
  }
  return record;
}

std::vector<RunRecord> latest_runs(const Database& database, std::uint64_t count) {
  std::vector<RunRecord> runs;
  Statement ids(database, "SELECT id FROM runs ORDER BY id DESC LIMIT ?1");
  for (ids.with(count); ids.next();) {
    if (auto run = find_run(database, ids.integer(0))) runs.push_back(std::move(*run));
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
  std::vector<std::string> names;
  Statement rows(
      database, "SELECT name FROM target_names WHERE run = ?1 AND status = 'recovered' ORDER BY 1");
  for (rows.with(run); rows.next();) names.emplace_back(rows.text(0));
  return names;
}

std::optional<RunId> last_standing_run(const Database& database) {
  return Statement(database, R"(
    SELECT max(id) FROM runs
    WHERE undone_by IS NULL AND id NOT IN (SELECT undone_by FROM runs WHERE undone_by NOT NULL))")
      .single_integer();
}

void mark_undone(Database& database, RunId run, RunId by) {
  Statement(database, "UPDATE runs SET undone_by = ?2 WHERE id = ?1").with(run, by).run();
}

void stop_journal(Database& database, RunId run) {
  Statement(database, "UPDATE runs SET journalled = 0 WHERE id = ?1").with(run).run();
}

}  // namespace unhash
