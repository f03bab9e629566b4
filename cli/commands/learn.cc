#include "ingest/learn.h"

#include <fmt/core.h>

#include <iostream>

#include "base/units.h"
#include "cli/command.h"
#include "cli/warn.h"
#include "cli/writer.h"
#include "reports/query/wording.h"

namespace unhash {
namespace {

void learn_known_names(Database& database, const Arguments& arguments) {
  const Learned learned = learn_files(database, arguments.paths(1));
  warn_of_all(learned.warnings);
  std::cout << fmt::format("{} read, {} matching a target: {}, {}\n",
                           counted(learned.names, "name"), format_count(learned.matched),
                           counted(learned.known, "new known name"),
                           counted(learned.examples, "new example"));
}

ExitCode run_learn(const Arguments& arguments) {
  Database database = open_to_write(arguments);
  if (arguments.has("words")) {
    std::cout << counted(learn_words(database, arguments.paths(1)), "new word") << '\n';
  } else {
    learn_known_names(database, arguments);
  }
  return ExitCode::success;
}

const Registration learn_command({
    .name = "learn",
    .operands = "DB FILE...",
    .fewest_operands = 2,
    .most_operands = any_number,
    .summary = "Read known names, or word lists",
    .details =
        "A name that hashes to a target becomes known. One that does not still teaches how the "
        "game\n"
        "names things, and is tried again on each import. FILE holds names or pairs of hash and\n"
        "name, in any common form, and may be - for standard input.",
    .example = "unhash learn game.db known.txt\n"
               "unhash learn game.db glossary.txt --words",
    .options = {{"words", "", "The files hold words to build names from, not names"}, wait_option},
    .run = run_learn,
});

}  // namespace
}  // namespace unhash
