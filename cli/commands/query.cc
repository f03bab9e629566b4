#include <fmt/core.h>

#include <cstdlib>
#include <iostream>

#include "base/error.h"
#include "base/platform.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/terms.h"
#include "hash/notation.h"
#include "reports/query/printer.h"

namespace unhash {
namespace {

QueryFilter query_filter(const Arguments& arguments) {
  return {.status = arguments.text("status"),
          .scheme = arguments.text("scheme"),
          .archive = arguments.text("archive"),
          .directory = arguments.text("directory"),
          .extension = arguments.text("extension"),
          .strategy = arguments.text("strategy"),
          .run = arguments.number("run", 1, INT64_MAX)};
}

PrintOptions query_form(const Arguments& arguments) {
  const char* no_colour = std::getenv("NO_COLOR");
  const PrintOptions form = {
      .count = arguments.has("count"),
      .entries = arguments.has("entries"),
      .explain = arguments.has("explain"),
      .json = arguments.has("json"),
      .colour = is_terminal(stdout) && (no_colour == nullptr || *no_colour == '\0')};
  if (form.explain && (form.count || form.entries)) {
    throw UsageError("--explain cannot be combined with --count or --entries");
  }
  return form;
}

// Some hashes are written in several words, and people paste those without quotes.
std::vector<std::string> query_terms(const Arguments& arguments, Finder& finder) {
  const std::span<const std::string> words = arguments.operands(1);
  if (words.empty()) {
    if (is_terminal(stdin)) throw UsageError("query needs a hash, a name, a glob or a filter");
    return {"-"};
  }
  std::string joined = words.front();
  for (const std::string& word : words.subspan(1)) joined += ' ' + word;
  if (words.size() > 1 && !finder.look_up(joined).empty()) return {joined};
  return {words.begin(), words.end()};
}

void report_miss(std::string_view term) {
  const bool rounded = is_rounded_number(trim(term));
  std::cerr << fmt::format("unhash: nothing matches '{}'{}\n", printable(term),
                           rounded ? ", which is a number that a spreadsheet has rounded" : "");
}

ExitCode run_query(const Arguments& arguments) {
  const QueryFilter filter = query_filter(arguments);
  const PrintOptions form = query_form(arguments);
  const Database database(arguments.operand(0), Access::read);
  const ReadTransaction snapshot(database);
  Catalogue catalogue(database);
  Finder finder(catalogue, filter);
  const std::unique_ptr<Printer> printer = make_printer(catalogue, form, std::cout);

  bool matched = false;
  if (arguments.operands(1).empty() && (filter != QueryFilter{} || form.count || form.entries)) {
    const std::vector<QueryHit> hits = finder.everything();
    printer->add("", hits);
    matched = !hits.empty() || filter == QueryFilter{};
    if (!matched) std::cerr << "unhash: nothing passes the filters\n";
  } else {
    bool asked = false;
    each_term(query_terms(arguments, finder), [&](std::string_view term) {
      const std::vector<QueryHit> hits = finder.find(term);
      if (hits.empty()) report_miss(term);
      printer->add(term, hits);
      matched = matched || !hits.empty();
      asked = true;
    });
    if (!asked) std::cerr << "unhash: standard input holds no hash, name or glob\n";
  }
  printer->finish();
  return matched ? ExitCode::success : ExitCode::nothing_matched;
}

const Registration query_command({
    .name = "query",
    .operands = "DB [HASH|NAME|GLOB...]",
    .fewest_operands = 1,
    .most_operands = any_number,
    .summary = "Look up hashes, names and globs",
    .details =
        "Prints each match's hash, status, confidence, name and origin, then its rivals. For an\n"
        "unnamed target it prints what the hashes and the archive give away.\n"
        "\n"
        "A hash may be hex, 0x hex, signed or unsigned decimal, or byte-swapped as a hex editor\n"
        "shows it; where an entry has three hashes, any one will do. A glob matches a whole name\n"
        "with * ? and [a-z], and ignores case and the kind of slash.\n"
        "\n"
        "`-` reads one term a line from standard input. With no term, a filter, --count or\n"
        "--entries applies to the whole database; without those, standard input is read.\n"
        "\n"
        "--entries prints hash, name, scheme, archive, position, offset, stored size, size and\n"
        "detail, with tabs between. The exit code is 0 if anything matched, and 1 if not.",
    .example = "unhash query game.db 0x8cb29a14 'textures/*.dds'\n"
               "unhash query game.db --status recovered --directory sound --explain\n"
               "unhash query game.db --json < hashes.txt",
    .options = {{"status", "LIST", "Only known, recovered, candidate, rejected or unnamed"},
                {"scheme", "S", "Only targets of this scheme"},
                {"archive", "FILE", "Only targets in this archive or list; may be a glob"},
                {"directory", "DIR", "Only names in or under this directory"},
                {"extension", "EXT", "Only names with this extension"},
                {"strategy", "NAME", "Only names that this strategy gave"},
                {"run", "N", "Only names that got their status in this run"},
                {"explain", "", "Say in words why each name is believed"},
                {"count", "", "Print only the number of targets, or of entries"},
                {"entries", "", "List the archives' entries"},
                {"json", "", "Print a JSON array"}},
    .run = run_query,
});

}  // namespace
}  // namespace unhash
