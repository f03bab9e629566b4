#include "reports/export.h"

#include <cstdio>
#include <iostream>
#include <sstream>

#include "app/output.h"
#include "base/error.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/list_options.h"
#include "cli/warn.h"
#include "reports/update/update_list.h"

namespace unhash {
namespace {

ExportOptions export_options(const Arguments& arguments) {
  ExportOptions options = {.scheme = arguments.text("scheme"),
                           .since = arguments.text("since"),
                           .unknown = arguments.has("unknown"),
                           .archive = arguments.text("archive"),
                           .current = arguments.has("current"),
                           .keep_case = arguments.has("keep-case")};
  if (const auto format = arguments.text("format")) options.format = parse_export_format(*format);
  if (const auto statuses = arguments.text("status")) options.statuses = parse_statuses(*statuses);
  if (options.unknown && (options.since || arguments.has("status"))) {
    throw UsageError("--status and --since choose among names, so they do not go with --unknown");
  }
  if (arguments.has("update") && (options.unknown || arguments.has("format")))
    throw UsageError(
        "--update keeps the list's own format, so it does not go with --format or --unknown");
  return options;
}

// A file or a pipe gets names byte for byte, but a terminal would obey their control codes.
void show_on_terminal(const std::function<void(std::ostream&)>& write) {
  std::stringstream text;
  write(text);
  for (std::string line; std::getline(text, line);) {
    if (line.ends_with('\r')) line.pop_back();
    std::cout << printable(line) << '\n';
  }
}

void deliver(const Database& database, const std::string& output,
             const std::function<void(std::ostream&)>& write) {
  if (output != "-") {
    write_output(database, output, write);
  } else if (is_terminal(stdout)) {
    show_on_terminal(write);
  } else {
    write(std::cout);
  }
}

void run_update(const Database& database, const std::string& list, const ExportOptions& options,
                const Arguments& arguments) {
  const UpdatedList updated = update_list(database, list, options, list_options(arguments));
  const std::string output = arguments.text("output").value_or(list);
  const std::size_t names = updated.solved + updated.added;
  if (names > 0 || output != list)
    deliver(database, output, [&](std::ostream& out) { out << updated.bytes; });
  warn_of_all(updated.warnings);
  for (const std::string& note : updated.notes) print_message("", note);
  std::cerr << printable(output == "-" ? list : output) << ": " << counted(names, "new name")
            << ", " << format_count(updated.solved) << " of them in place of a hash\n";
}

ExitCode run_export(const Arguments& arguments) {
  const ExportOptions options = export_options(arguments);
  const Database database(arguments.operand(0), Access::read);
  if (const auto list = arguments.text("update")) {
    run_update(database, *list, options, arguments);
    return ExitCode::success;
  }
  deliver(database, arguments.text("output").value_or("-"), [&](std::ostream& out) {
    if (write_export(database, options, out).mixes_schemes)
      warn("the hashes are of several schemes; --scheme picks one");
  });
  return ExitCode::success;
}

const Registration export_command({
    .name = "export",
    .operands = "DB",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Write the names, one a target and sorted, or the targets that have none",
    .details =
        "--status candidate gives the best lead of each target that has no name yet.\n"
        "--since RUN gives what came after that run, and --since DATE what came from then "
        "on (UTC).\n\n"
        "--update adds the names that a published LIST lacks, in its own format, order and\n"
        "capitals, and leaves its other lines as they are. It rewrites LIST, unless -o says\n"
        "where to write; `-o -` is standard output.",
    .example = "unhash export game.db > names.txt\n"
               "unhash export game.db --format cdtb --status recovered --since 2026-01-31\n"
               "unhash export game.db --update wwnames.txt -o new.txt\n"
               "unhash export game.db --unknown -o unknown.txt",
    .options = {{"format", "FORMAT",
                 "names (the default), cdtb, cod, wwnames, listfile, csv or jsonl"},
                {"status", "LIST", "Of known,recovered (the default), candidate and rejected"},
                {"unknown", "", "The hashes of the targets that have no name"},
                {"scheme", "SCHEME", "Only the targets of this scheme"},
                {"archive", "NAME", "Only the targets in this archive or list; may be a glob"},
                {"current", "", "Leave out what no archive has any more"},
                {"since", "RUN|DATE", "Only the names that are new since then"},
                {"keep-case", "", "Keep capitals, and give recovered names those of the game"},
                {"update", "LIST", "Add the new names to this published list"},
                hash_column_option,
                name_column_option,
                {"output", "FILE", "Replace FILE in one step, in place of standard output", 'o'}},
    .run = run_export,
});

}  // namespace
}  // namespace unhash
