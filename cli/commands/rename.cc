#include "ingest/rename.h"

#include <fmt/core.h>

#include <iostream>

#include "base/text.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/signals.h"
#include "cli/warn.h"

namespace unhash {
namespace {

ExitCode run_rename(const Arguments& arguments) {
  const Database database(arguments.operand(0), Access::read);
  const Signals signals(Signals::OnInterrupt::finish_up);
  const bool dry_run = arguments.has("dry-run");
  const Renamed renamed =
      rename_files(database, arguments.operand(1), dry_run, signals.cancellation());
  for (const auto& [from, to] : renamed.moves)
    std::cout << printable(from.generic_string()) << " -> " << printable(to.generic_string())
              << '\n';
  list_skipped(renamed.skipped);
  std::cerr << fmt::format("{} {}, {} without a name, {} skipped\n",
                           counted(renamed.moves.size(), "file"), dry_run ? "to rename" : "renamed",
                           format_count(renamed.unnamed), format_count(renamed.skipped.size()));
  return signal_exit_code();
}

const Registration rename_command({
    .name = "rename",
    .operands = "DB DIR",
    .fewest_operands = 2,
    .most_operands = 2,
    .summary = "Give their names to files that are named by their hashes",
    .details =
        "A file such as DIR/x/11910C9A.dds moves to DIR/NAME if its hash has a known or recovered\n"
        "name. Nothing is overwritten, and nothing leaves DIR. Each move is listed.",
    .example = "unhash rename game.db extracted --dry-run",
    .options = {{"dry-run", "", "List the moves, and make none"}},
    .run = run_rename,
});

}  // namespace
}  // namespace unhash
