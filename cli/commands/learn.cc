#include "app/learn.h"

#include <fmt/core.h>

#include <iostream>

#include "base/error.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/list_options.h"
#include "cli/name_changes.h"
#include "cli/warn.h"
#include "cli/writer.h"
#include "reports/query/wording.h"

namespace unhash {
namespace {

void print_learned(const Learned& learned, bool guesses) {
  const NameChanges& changes = learned.changes;
  warn_of_all(changes.warnings);
  std::cout << fmt::format("{} read, {} matching a target: ", counted(learned.names, "name"),
                           format_count(learned.matched));
  if (guesses) {
    std::cout << counted(changes.accepted, "new recovered name") << '\n';
    return;
  }
  std::cout << fmt::format("{}, {}\n", counted(changes.known, "new known name"),
                           counted(learned.examples, "new example"));
  print_side_effects(changes);
}

ExitCode run_learn(const Arguments& arguments) {
  if (arguments.has("words") && arguments.has("guesses")) {
    throw UsageError("--words and --guesses do not go together");
  }
  Writer writer(arguments);
  const std::vector<std::filesystem::path> files = arguments.paths(1);
  if (arguments.has("words")) {
    std::cout << counted(learn_words(writer.database, files, writer.caller), "new word") << '\n';
  } else if (arguments.has("guesses")) {
    print_learned(learn_guesses(writer.database, files, writer.caller), true);
  } else {
    print_learned(learn_names(writer.database, files, writer.caller, list_options(arguments)),
                  false);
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
        "name, in any common form, and may be - for standard input. It may also be the database\n"
        "of another game, whose names are then learned, but none of its targets.\n\n"
        "Among a million generated names, some match 32-bit hashes by chance. With --guesses,\n"
        "matches are scored as those of a search are, and nothing else is kept.",
    .example = "unhash learn game.db known.txt\n"
               "unhash learn game.db glossary.txt --words\n"
               "./generator | unhash learn game.db - --guesses",
    .options = {{"words", "", "The files hold words to build names from, not names"},
                {"guesses", "",
                 "The files hold generated names, one a line, which may well be wrong"},
                hash_column_option,
                name_column_option,
                skip_bad_lines_option,
                wait_option},
    .run = run_learn,
});

}  // namespace
}  // namespace unhash
