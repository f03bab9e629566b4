#include "app/search.h"

#include <fmt/core.h>

#include <iostream>

#include "app/outcome_json.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/progress.h"
#include "cli/running.h"
#include "cli/writer.h"
#include "reports/query/wording.h"

namespace unhash {
namespace {

// The names accepted, then the best of the other matches.
std::string describe_finds(const SearchOutcome& outcome) {
  std::string text;
  for (const std::string& name : outcome.recovered) text += printable(name) + '\n';
  for (const auto& [name, confidence] : outcome.candidates)
    text += fmt::format("{}  (candidate, {})\n", printable(name), format_confidence(confidence));
  return text;
}

std::string why_nothing(const SearchOutcome& outcome) {
  const RunSummary& summary = outcome.summary;
  if (summary.record.total().matches > 0) return "No match is likelier than the leads before it.\n";
  if (!summary.complete) return "No match so far.\n";
  if (outcome.open_targets == 0) return "Every target has a name, so the space holds no match.\n";
  return outcome.resumed ? "The space holds no match but any that earlier runs found.\n"
                         : "The space holds no match.\n";
}

ExitCode run_forecast(const Arguments& arguments, PatternRequest request) {
  Database database(arguments.operand(0), Access::read);
  request.focus = focus_of(arguments, database);
  SearchConsole console(arguments);
  console.introduce();
  const Forecast forecast = forecast_search(database, request, console.machine());
  std::cout << (arguments.has("json") ? outcome_json(forecast).text() : describe(forecast)) << '\n';
  return ExitCode::success;
}

ExitCode run_search(const Arguments& arguments) {
  PatternRequest request = pattern_request(arguments);
  if (arguments.has("dry-run")) return run_forecast(arguments, std::move(request));
  const SoleTurn turn(arguments);
  request.focus = focus_of(arguments, turn.database);
  SearchConsole console(arguments);
  const MatchVisitor print_not_kept = [&](const Match& match) {
    console.clear();
    std::cout << (arguments.has("json") ? Json::object({{"match", match.name}}).text()
                                        : printable(match.name) + "  (not kept)")
              << '\n';
  };
  const SearchOutcome outcome =
      search_pattern(turn.database, request, console.machine(), console.caller(),
                     arguments.has("all") ? print_not_kept : nullptr);
  const RunSummary& summary = outcome.summary;
  console.introduce();
  console.clear();
  if (arguments.has("json")) {
    std::cout << outcome_json(outcome).text() << '\n';
    return signal_exit_code();
  }
  const std::string finds = describe_finds(outcome);
  std::cout << (finds.empty() ? why_nothing(outcome) : finds) << std::flush;
  if (outcome.not_kept > 0) {
    std::cerr << fmt::format("{} more matched, and were not kept{}.\n",
                             format_count(outcome.not_kept),
                             arguments.has("all") ? "" : "; --all prints them");
  }
  print_settled_scheme(summary);
  std::cerr << found_line(summary.record) << describe(summary.false_names);
  if (!summary.complete) {
    std::cerr << fmt::format("Stopped at {:.1f}%; the same command carries on.\n",
                             100 * summary.progress.share_done());
  }
  return signal_exit_code();
}

const Registration search_command({
    .name = "search",
    .operands = "DB [PATTERN]",
    .fewest_operands = 1,
    .most_operands = 2,
    .summary = "Try every name that fits a pattern",
    .details = "A pattern is literal text with any of:\n"
               "  [a-z0-9_]       one of these characters\n"
               "  ?l ?u ?d ?h     hashcat's lower case, upper case, digit and hex digit\n"
               "  (a|b)           one of these patterns\n"
               "  {3} {1,7}       repeats of what is before it\n"
               "  <0-99> <00-99>  a number, unpadded or padded\n"
               "  <@file>         a line of a file\n"
               "  <dir> <word> <head> <tail>  a piece of the names known so far\n"
               "A backslash is literal, and [(] quotes. It prints the names that it accepts,\n"
               "and then its ten best candidates. "
               "A stopped search carries on when run again.\n\n"
               "With --words, <word> is a line of that file as each of the hashcat --rules\n"
               "changes it, and is the pattern unless you give one.",
    .example = "unhash search game.db 'sound/<word>_<00-99>.(ogg|wav)'\n"
               "unhash search game.db '<dir>[a-z]{7}' --dry-run\n"
               "unhash search game.db 'play_<word>' --words words.txt --rules best64.rule",
    .options = with_machine_options(
        {{"dry-run", "", "Only print the size, estimated time and expected false matches"},
         {"words", "FILE", "The words that <word> stands for"},
         {"rules", "FILE", "A hashcat rule file to apply to them; may be repeated"},
         {"all", "", "Search from the start, and print every match, kept or not"},
         only_option,
         archive_option,
         {"under", "DIR", "Start the pattern in this directory"},
         order_option,
         seed_option,
         time_option,
         pattern_scheme_option,
         json_option,
         wait_option,
         {"method", "forward|join", "Force one method of search, for benchmarks"}}),
    .run = run_search,
});

}  // namespace
}  // namespace unhash
