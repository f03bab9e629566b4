#include "search/running/search.h"

#include <fmt/core.h>

#include <iostream>

#include "base/text.h"
#include "base/units.h"
#include "cli/progress.h"
#include "cli/running.h"
#include "cli/writer.h"

namespace unhash {
namespace {

// Exact while a double is.
std::string format_size(double names) {
  return names < 0x1p53 ? format_count(static_cast<std::uint64_t>(names)) : format_amount(names);
}

std::string describe_search(Database& database, const PatternTasks& pattern,
                            const Machine& machine) {
  const Forecast ahead = forecast(database, pattern.tasks, machine);
  std::string text = fmt::format("Size: {} names", format_size(pattern.size));
  if (ahead.names < pattern.size) {
    text += fmt::format(", of which the hashes leave {} to try", format_size(ahead.names));
  }
  text += fmt::format("\nOpen targets: {}\n", format_count(pattern.open_targets));
  if (ahead.names_left < ahead.names) {
    text += fmt::format("Searched before: {:.1f}%\n", 100 * (1 - ahead.names_left / ahead.names));
  }
  return text + fmt::format("Estimated time: {} on {}\nExpected false matches: {}\n",
                            format_duration(ahead.seconds), machine.device_name(),
                            format_amount(pattern.false_matches));
}

void print_names_found(const Database& database, RunId run) {
  for (const std::string& name : names_recovered_by(database, run)) {
    std::cout << printable(name) << '\n';
  }
}

std::string verdict(const RunSummary& summary, const PatternTasks& pattern, std::int64_t matches,
                    bool resumed) {
  if (!summary.complete) {
    return fmt::format("Stopped at {:.1f}%; the same command carries on.\n",
                       100 * summary.progress.share_done());
  }
  if (pattern.open_targets == 0) return "Every target has a name.\n";
  if (matches == 0) {
    return resumed ? "The space holds no match but any that earlier runs found.\n"
                   : "The space holds no match.\n";
  }
  const std::int64_t doubtful = summary.record.total().matches - summary.record.total().found;
  if (doubtful <= 0) return "";
  return fmt::format(
      "Matches not accepted: {}. `unhash export --status candidate` gives the best "
      "leads.\n",
      format_count(doubtful));
}

ExitCode run_search(const Arguments& arguments) {
  const PatternRequest request = pattern_request(arguments);
  const std::optional<double> time_limit = arguments.seconds("time");
  const MachineOptions hardware = machine_options(arguments);
  const bool dry_run = arguments.has("dry-run");
  Database database =
      dry_run ? Database(arguments.operand(0), Access::read) : open_to_write(arguments);
  const Stop stop(time_limit);
  const Machine machine(hardware);
  PatternTasks pattern = pattern_tasks(database, request);
  ProgressLine progress(machine);
  progress.introduce();
  (dry_run ? std::cout : std::cerr) << describe_search(database, pattern, machine);
  if (dry_run) return ExitCode::success;

  Run run(database, arguments.command_line(), request.pattern, machine, stop, progress.observer());
  const bool any_tasks = !pattern.tasks.empty();
  const RunSummary summary = search_pattern(run, std::move(pattern.tasks));
  progress.clear();
  print_names_found(database, run.id());
  const StrategyFigures total = summary.record.total();
  const bool resumed = any_tasks && summary.progress.share_skipped > 1e-9;
  std::cout << verdict(summary, pattern, total.matches + total.found, resumed) << std::flush;
  std::cerr << closing_lines(summary, machine);
  return exit_code(stop);
}

const Registration search_command({
    .name = "search",
    .operands = "DB PATTERN",
    .fewest_operands = 2,
    .most_operands = 2,
    .summary = "Try every name that fits a pattern",
    .details = "A pattern is literal text with any of:\n"
               "  [a-z0-9_]       one of these characters\n"
               "  ?l ?u ?d ?h     hashcat's lower case, upper case, digit and hex digit\n"
               "  (a|b)           one of these patterns\n"
               "  {3} {1,7}       repeats of what is before it\n"
               "  <0-99> <00-99>  a number, unpadded or padded\n"
               "  <@file>         a line of a file\n"
               "  <dir> <word> <head> <tail>  a piece of the names known so far\n"
               "A backslash is literal, and [(] quotes. It prints the names that it accepts.\n"
               "A search that is stopped carries on when it is run again.",
    .example = "unhash search game.db 'sound/<word>_<00-99>.(ogg|wav)'\n"
               "unhash search game.db '<dir>[a-z]{7}' --dry-run",
    .options = with_machine_options(
        {{"dry-run", "", "Only print the size, estimated time and expected false matches"},
         order_option,
         seed_option,
         time_option,
         pattern_scheme_option,
         wait_option,
         {"method", "forward|join", "Force one method of search, for benchmarks"}}),
    .run = run_search,
});

}  // namespace
}  // namespace unhash
