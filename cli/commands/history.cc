// `undo`, `redo` and `forget`.

#include "app/history.h"

#include <fmt/format.h>

#include <numeric>

#include "base/error.h"
#include "cli/run_operand.h"
#include "cli/writer.h"

namespace unhash {
namespace {

constexpr Option say_only_option = {"dry-run", "", "Only say what would change"};

// Prints what has gone if `sign` is -1, and what has come if it is 1. Returns whether there was
// any.
bool print_side(const HistoryOutcome& outcome, int sign, std::string_view verb) {
  const StatusTally& names = sign < 0 ? outcome.changes.lost : outcome.changes.gained;
  std::vector<std::string> parts;
  const auto add = [&](std::int64_t count, std::string_view noun) {
    if (count > 0) parts.push_back(counted(count, noun));
  };
  add(sign * outcome.archives, "archive");
  add(sign * outcome.targets, "target");
  for (std::size_t i = 0; i < status_names.size(); ++i)
    add(static_cast<std::int64_t>(names.counts.at(i)), std::string(status_names.at(i)) + " name");
  add(sign * outcome.examples, "example");
  add(sign * outcome.words, "word");
  if (parts.empty()) return false;
  std::cout << fmt::format("{} {}\n", verb, fmt::join(parts, ", "));
  for (const auto& [status, name] : names.first_few)
    std::cout << fmt::format("  {:9}  {}\n", to_string(status), printable(name));
  const std::size_t more =
      std::reduce(names.counts.begin(), names.counts.end()) - names.first_few.size();
  if (more > 0) std::cout << "  and " << format_count(more) << " more\n";
  return true;
}

ExitCode print_outcome(const HistoryOutcome& outcome, bool dry_run) {
  if (outcome.run)
    std::cout << "Run " << outcome.run->id << ": " << printable(outcome.run->command) << '\n';
  const bool any_gone = print_side(outcome, -1, dry_run ? "Would remove" : "Removed");
  const bool any_back = print_side(outcome, 1, dry_run ? "Would bring back" : "Brought back");
  if (!any_gone && !any_back)
    std::cout << "The targets and the names' statuses are as they were.\n";
  if (outcome.changes.demoted > 0) {
    std::cout << "Recovered names that lose their support and become candidates: "
              << format_count(outcome.changes.demoted) << '\n';
  }
  if (dry_run) std::cout << "Nothing changed.\n";
  return ExitCode::success;
}

template <auto switch_facts>
ExitCode run_switch(const Arguments& arguments) {
  const std::optional<RunId> run = run_operand(arguments);
  const bool dry_run = arguments.has("dry-run");
  Writer writer(arguments);
  return print_outcome(switch_facts(writer.database, run, dry_run, writer.caller), dry_run);
}

ExitCode run_forget(const Arguments& arguments) {
  const ForgetRequest request = {arguments.texts("source"), arguments.texts("archive"),
                                 arguments.text("scheme"), arguments.has("undone"),
                                 arguments.has("dry-run")};
  if (request.sources.empty() && request.archives.empty() && !request.scheme && !request.undone)
    throw UsageError("say what to forget, with --source, --scheme, --archive or --undone");
  Writer writer(arguments);
  const HistoryOutcome outcome = forget(writer.database, request, writer.caller);
  if (request.undone && !request.dry_run) std::cout << "Erased all that undone runs had said.\n";
  return print_outcome(outcome, request.dry_run);
}

const Registration undo_command({
    .name = "undo",
    .operands = "DB [RUN]",
    .fewest_operands = 1,
    .most_operands = 2,
    .summary = "Take back an import, a learn, a verdict, a merge or a search",
    .details =
        "Switches off all that the run said, and scores again the names that rested on it.\n"
        "Later verdicts stand, and so does what another run gave too. Without RUN it takes\n"
        "the last command, and each repeat goes one further back. `unhash runs` lists them.\n"
        "Nothing is erased: `unhash redo` brings the run back.",
    .example = "unhash undo game.db\nunhash undo game.db 12 --dry-run",
    .options = {say_only_option, wait_option},
    .run = run_switch<undo_run>,
});

const Registration redo_command({
    .name = "redo",
    .operands = "DB [RUN]",
    .fewest_operands = 1,
    .most_operands = 2,
    .summary = "Bring back a run that was undone",
    .details =
        "Switches on again all that the run said. Later verdicts stand. Without RUN it takes\n"
        "the run that was undone last, and each repeat takes the one undone before it.",
    .example = "unhash redo game.db\nunhash redo game.db 12",
    .options = {say_only_option, wait_option},
    .run = run_switch<redo_run>,
});

const Registration forget_command({
    .name = "forget",
    .operands = "DB",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Erase what came from a file, a scheme or an archive",
    .details =
        "Scores again the names that rested on it. What another file gave too stays, and so\n"
        "do verdicts. A known name whose target goes is kept as an example. It cannot be\n"
        "undone, so look at --dry-run first.",
    .example = "unhash forget game.db --source wrong-game.txt --dry-run\n"
               "unhash forget game.db --scheme crc32\n"
               "unhash forget game.db --undone",
    .options = {{"source", "FILE", "The targets, names and words of this file; may be repeated"},
                {"scheme", "SCHEME", "The targets of this scheme"},
                {"archive", "NAME", "This archive, or those of a glob; may be repeated"},
                {"undone", "", "All that undone runs said, which can then not be redone"},
                say_only_option,
                wait_option},
    .run = run_forget,
});

}  // namespace
}  // namespace unhash
