#include "app/recheck.h"

#include "cli/writer.h"
#include "names/false_names.h"

namespace unhash {
namespace {

ExitCode run_recheck(const Arguments& arguments) {
  Writer writer(arguments);
  const std::vector<StoredName> demoted = recheck(writer.database, writer.caller);
  std::cout << describe_demoted(demoted, demoted.size()) << '\n'
            << describe(estimate_false_names(writer.database));
  return ExitCode::success;
}

const Registration recheck_command({
    .name = "recheck",
    .operands = "DB",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Score all recovered names again",
    .details = "Starts from the known names alone, and accepts each recovered name anew. It lists\n"
               "those that fall short, which become candidates. Names that a person gave or\n"
               "accepted never change. `recover` does this once to a database of an older release.",
    .example = "unhash recheck game.db",
    .options = {wait_option},
    .run = run_recheck,
});

}  // namespace

}  // namespace unhash
