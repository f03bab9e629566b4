#include <iostream>

#include "base/error.h"
#include "cli/command.h"
#include "cli/run_operand.h"
#include "reports/patch.h"
#include "storage/lookup.h"

namespace unhash {
namespace {

ExitCode run_diff(const Arguments& arguments) {
  const Database database(arguments.operand(0), Access::read);
  const ReadTransaction snapshot(database);
  const std::optional<Patch> patch =
      patch_between(database, run_operand(arguments), run_operand(arguments, 2));
  if (!patch) {
    throw InputError(database.path().string() +
                     ": there is nothing to compare until archives have been imported twice");
  }
  if (arguments.has("json")) {
    std::cout << patch_json(database, *patch).text() << '\n';
  } else {
    write_patch_text(std::cout, database, *patch);
  }
  return ExitCode::success;
}

const Registration diff_command({
    .name = "diff",
    .operands = "DB [RUN [RUN]]",
    .fewest_operands = 1,
    .most_operands = 3,
    .summary = "Show what a patch has added, removed, changed and moved",
    .details =
        "Compares the game's archives as they were after two imports: the last two, or RUN and\n"
        "the last, or the two RUNs. A file has moved if it is in another archive, or if its\n"
        "bytes have another hash.",
    .example = "unhash diff game.db\nunhash diff game.db 1 7 --json",
    .options = {{"json", "", "Write one JSON object, with an array for each kind of change"}},
    .run = run_diff,
});

}  // namespace
}  // namespace unhash
