#include "ingest/harvest/harvest.h"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "base/platform.h"
#include "base/stopwatch.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/judge.h"
#include "cli/key_option.h"
#include "cli/warn.h"
#include "cli/writer.h"
#include "reports/query/wording.h"
#include "search/weighing/weigh.h"
#include "storage/runs.h"

namespace unhash {
namespace {

// Plain lines, ever further apart.
auto harvest_progress() {
  return [clock = Stopwatch(), due = 5.0](const Harvested& so_far) mutable {
    const double seconds = clock.seconds();
    if (seconds < due) return;
    due = seconds + std::min(seconds, 60.0);
    std::cerr << fmt::format("{}: {}B scanned, {} done, {}\n", format_duration(seconds),
                             format_amount(so_far.bytes), counted(so_far.files, "file"),
                             counted(so_far.learned.known, "new known name"));
  };
}

void weigh_harvest(Database& database, const Arguments& arguments,
                   const std::vector<Match>& matches) {
  const std::size_t count = matches.size();
  const RunId run = begin_run(database, arguments.command_line());
  const std::size_t accepted = weigh_matches(database, run, matches, Workers(usable_cores()));
  end_run(database, run, "complete");
  std::cout << fmt::format("Matches that could be chance: {} weighed, {} accepted\n",
                           format_count(count), format_count(accepted));
}

ExitCode run_harvest(const Arguments& arguments) {
  Database database = open_to_write(arguments);
  Harvested harvested =
      harvest_files(database, arguments.paths(1), {key_paths(arguments), harvest_progress()});
  list_skipped(harvested.skipped);
  if (harvested.learned.overridden > 0) reweigh_on_all_cores(database);
  warn_of_all(harvested.learned.warnings);
  std::cout << fmt::format(
      "{} and {} scanned, {} tried: {}, {}\n", counted(harvested.files, "file"),
      counted(harvested.members, "member"), counted(harvested.strings, "string"),
      counted(harvested.learned.known, "new known name"), counted(harvested.new_words, "new word"));
  if (!harvested.matches.empty()) weigh_harvest(database, arguments, harvested.matches);
  return ExitCode::success;
}

const Registration harvest_command({
    .name = "harvest",
    .operands = "DB FILE|DIR...",
    .fewest_operands = 2,
    .most_operands = any_number,
    .summary = "Find names and words in a game's own files",
    .details =
        "Scans executables, scripts, dumps and the members of archives for ASCII and UTF-16\n"
        "strings. Each is tried as a name, also with other roots and extensions, and its words\n"
        "join the dictionary. A match that chance could explain is weighed like a search's.\n"
        "Import first: only the targets already in DB are tried. FILE may be - for standard input.",
    .example = "unhash harvest game.db GameFolder\n"
               "unhash harvest game.db game.exe memory.dmp",
    .options = {key_option, wait_option},
    .run = run_harvest,
});

}  // namespace
}  // namespace unhash
