#include <iostream>

#include "app/outcome_json.h"
#include "cli/progress.h"
#include "cli/running.h"
#include "cli/writer.h"

namespace unhash {
namespace {

ExitCode run_recover(const Arguments& arguments) {
  RecoverRequest request = recover_request(arguments);
  const SoleTurn turn(arguments);
  request.focus = focus_of(arguments, turn.database);
  SearchConsole console(arguments);
  const RunSummary summary = recover(turn.database, request, console.machine(), console.caller());
  console.introduce();
  console.clear();
  if (arguments.has("json")) {
    std::cout << outcome_json(summary).text() << '\n';
    return signal_exit_code();
  }
  std::cout << strategy_table(summary.record) << closing_lines(summary, console.machine())
            << std::flush;
  print_settled_scheme(summary);
  return signal_exit_code();
}

const Registration recover_command({
    .name = "recover",
    .operands = "DB",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Find names for the targets that have none",
    .details = "Learns how the game names things, tries likely names first, scores each match\n"
               "against chance and learns from those it accepts. It stops when a round adds\n"
               "nothing; with --time alone it searches ever deeper until the time is up. An\n"
               "effort and a seed give the same names on any device. Ctrl-C keeps what was\n"
               "found, and the next run does only new work.\n\n"
               "--only, --archive, --under and --hint spend the budget in one place. A later run\n"
               "without them still searches the rest.",
    .example = "unhash recover game.db --time 60s\n"
               "unhash recover game.db --time 60s --under sound/boss --hint dragon",
    .options = with_machine_options({time_option,
                                     effort_option,
                                     seed_option,
                                     only_option,
                                     archive_option,
                                     {"under", "DIR", "Guess names in this directory"},
                                     {"hint", "WORD",
                                      "Favour names with this word, and learn it; may be repeated"},
                                     json_option,
                                     wait_option}),
    .run = run_recover,
});

}  // namespace
}  // namespace unhash
