#include "app/harvest.h"

#include <fmt/core.h>

#include <iostream>

#include "base/units.h"
#include "cli/command.h"
#include "cli/key_option.h"
#include "cli/layout_option.h"
#include "cli/name_changes.h"
#include "cli/oodle_option.h"
#include "cli/progress.h"
#include "cli/running.h"
#include "cli/warn.h"
#include "cli/writer.h"
#include "reports/query/wording.h"

namespace unhash {
namespace {

ExitCode run_harvest(const Arguments& arguments) {
  const HarvestOptions options = {key_paths(arguments), named_oodle(arguments),
                                  layout_paths(arguments)};
  const SoleTurn turn(arguments);
  SearchConsole console(arguments);
  const auto [scanned, new_words, learned] = harvest_files(
      turn.database, arguments.paths(1), options, console.machine(), console.caller());
  console.clear();
  list_skipped(scanned.skipped);
  warn_of_all(learned.changes.warnings);
  std::cout << fmt::format(
      "{} and {} scanned{}, {} read: {}, {}\n", counted(scanned.files, "file"),
      counted(scanned.members, "member"),
      scanned.unchanged == 0 ? ""
                             : fmt::format(" ({} unchanged)", counted(scanned.unchanged, "file")),
      counted(scanned.mentions, "mention"), counted(learned.changes.known, "new known name"),
      counted(new_words, "new word"));
  print_side_effects(learned.changes);
  if (console.caller().cancellation.seconds_left() == 0)
    std::cout << "The time was up first; what was found is kept.\n";
  return signal_exit_code();
}

const Registration harvest_command({
    .name = "harvest",
    .operands = "DB FILE|DIR...",
    .fewest_operands = 2,
    .most_operands = any_number,
    .summary = "Find names and words in a game's own files",
    .details =
        "Reads executables, scripts, dumps and the members of archives for texts that may be\n"
        "names, and keeps those mentions for `recover`. It then finds the plainest rules that "
        "turn\n"
        "them into names. A match that chance could explain is scored like a search's. A file "
        "that\n"
        "has not changed is not read again. FILE may be - for standard input.",
    .example = "unhash harvest game.db GameFolder\n"
               "unhash harvest game.db game.exe memory.dmp",
    .options = with_machine_options({key_option, layout_option, oodle_option, time_option,
                                     wait_option}),
    .run = run_harvest,
});

}  // namespace
}  // namespace unhash
