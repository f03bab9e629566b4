#include "storage/runs.h"

#include <fmt/core.h>

#include <iostream>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "cli/run_operand.h"

namespace unhash {
namespace {

// A run that left no outcome is either still going, or was killed.
std::vector<RunRecord> run_history(const Database& database, const Arguments& arguments) {
  std::vector<RunRecord> runs = latest_runs(database, INT64_MAX);
  const std::optional<RunId> at_work = run_at_work(database);
  for (RunRecord& run : runs) {
    if (run.undone_by) run.outcome = "undone";
    if (run.outcome.empty()) run.outcome = run.id == at_work ? "running" : "killed";
  }
  if (const std::optional<RunId> wanted = run_operand(arguments)) {
    std::erase_if(runs, [&](const RunRecord& run) { return run.id != *wanted; });
    if (runs.empty()) {
      throw InputError(fmt::format("{}: there is no run {}", database.path().string(), *wanted));
    }
  }
  const std::size_t last = arguments.number("last", 1, UINT32_MAX).value_or(runs.size());
  if (last < runs.size()) runs.erase(runs.begin(), runs.end() - last);
  return runs;
}

ExitCode run_runs(const Arguments& arguments) {
  const Database database(arguments.operand(0), Access::read);
  const std::vector<RunRecord> runs = run_history(database, arguments);
  const auto line = [](const auto&... cells) {
    return fmt::format("{:>4}  {:20}  {:>11}  {:11}  {:>8}  {:>8}  {:>7}  {:>9}  {}\n", cells...);
  };
  std::cout << line("run", "started", "time", "outcome", "hashed", "covered", "found", "named",
                    "command");
  for (const RunRecord& run : runs) {
    const StrategyFigures total = run.total();
    std::cout << line(run.id, run.started, format_duration(run.seconds), run.outcome,
                      format_amount(total.hashed), format_amount(total.covered),
                      format_count(total.found), run.named ? format_count(*run.named) : "",
                      printable(run.command));
  }
  if (arguments.operands().size() > 1 && !runs[0].strategies.empty()) {
    std::cout << "\nOn " << printable(runs[0].device) << ":\n" << strategy_table(runs[0]);
  }
  return ExitCode::success;
}

const Registration runs_command({
    .name = "runs",
    .operands = "DB [RUN]",
    .fewest_operands = 1,
    .most_operands = 2,
    .summary = "Show the history of runs",
    .details =
        "Lists each command that wrote to DB with its cost and yield, oldest first. Given a\n"
        "run's number, shows what each of its strategies cost and found. It works while a\n"
        "run is going.",
    .example = "unhash runs game.db --last 7\nunhash runs game.db 12",
    .options = {{"last", "N", "Show only the latest N runs"}},
    .run = run_runs,
});

}  // namespace
}  // namespace unhash
