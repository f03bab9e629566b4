#include "reports/annotate.h"

#include <iostream>

#include "base/units.h"
#include "cli/command.h"

namespace unhash {
namespace {

ExitCode run_annotate(const Arguments& arguments) {
  const Database database(arguments.operand(0), Access::read);
  const std::size_t replaced = annotate(database, arguments.operand(1), std::cout);
  std::cerr << counted(replaced, "name") << " put in\n";
  return ExitCode::success;
}

const Registration annotate_command({
    .name = "annotate",
    .operands = "DB FILE",
    .fewest_operands = 2,
    .most_operands = 2,
    .summary = "Print a text with names in place of the hashes that it holds",
    .details = "A hash is a word in hex or decimal, such as 0x1A2B3C4D, hash_1a2b3c4d or "
               "-439041101. Only\n"
               "known and recovered names are put in, and all else stays. FILE may be - for "
               "standard input.",
    .example = "unhash annotate game.db script.gsc > named.gsc",
    .run = run_annotate,
});

}  // namespace
}  // namespace unhash
