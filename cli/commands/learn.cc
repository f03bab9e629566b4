#include "ingest/learn.h"

#include <fmt/core.h>

#include <iostream>

#include "base/error.h"
#include "base/platform.h"
#include "base/stopwatch.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/judge.h"
#include "cli/warn.h"
#include "cli/writer.h"
#include "reports/query/wording.h"
#include "search/weighing/weigh.h"
#include "storage/runs.h"

namespace unhash {
namespace {

void learn_known_names(Database& database, const Arguments& arguments) {
  Transaction transaction(database);
  const Learned learned = learn_files(database, arguments.paths(1));
  const std::size_t doubted = learned.overridden == 0 ? 0 : reweigh_on_all_cores(database);
  transaction.commit();
  warn_of_all(learned.warnings);
  std::cout << fmt::format("{} read, {} matching a target: {}, {}\n",
                           counted(learned.names, "name"), format_count(learned.matched),
                           counted(learned.known, "new known name"),
                           counted(learned.examples, "new example"));
  if (learned.overridden == 0) return;
  std::cout << fmt::format("{} proved wrong, and {} more lost support; all are candidates now\n",
                           counted(learned.overridden, "recovered name"), format_count(doubted));
}

void weigh_guesses(Database& database, const Arguments& arguments) {
  const Stopwatch clock;
  Guessed guessed = match_guesses(database, arguments.paths(1));
  const std::size_t matches = guessed.matches.size();
  const double seconds = clock.seconds();
  const auto tried = static_cast<double>(guessed.guesses);
  Transaction transaction(database);
  const RunId run = begin_run(database, arguments.command_line());
  add_run_figures(
      database, run,
      {std::string(outside_strategy), tried, tried, seconds, static_cast<std::int64_t>(matches)});
  const std::size_t accepted =
      weigh_matches(database, run, guessed.matches, Workers(usable_cores()));
  set_run_progress(database, run, seconds, 1);
  end_run(database, run, "complete");
  transaction.commit();
  std::cout << fmt::format("{} read, {} matching a target: {}\n", counted(guessed.guesses, "name"),
                           format_count(matches), counted(accepted, "new recovered name"));
}

ExitCode run_learn(const Arguments& arguments) {
  if (arguments.has("words") && arguments.has("guesses")) {
    throw UsageError("--words and --guesses do not go together");
  }
  Database database = open_to_write(arguments);
  if (arguments.has("words")) {
    std::cout << counted(learn_words(database, arguments.paths(1)), "new word") << '\n';
  } else if (arguments.has("guesses")) {
    weigh_guesses(database, arguments);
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
        "name, in any common form, and may be - for standard input.\n\n"
        "Among a million generated names, some match 32-bit hashes by chance. With --guesses,\n"
        "matches are weighed as those of a search are, and nothing else is kept.",
    .example = "unhash learn game.db known.txt\n"
               "unhash learn game.db glossary.txt --words\n"
               "./generator | unhash learn game.db - --guesses",
    .options = {{"words", "", "The files hold words to build names from, not names"},
                {"guesses", "",
                 "The files hold generated names, one a line, which may well be wrong"},
                wait_option},
    .run = run_learn,
});

}  // namespace
}  // namespace unhash
