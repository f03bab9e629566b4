#include <fmt/core.h>

#include <iostream>

#include "cli/list_options.h"
#include "cli/warn.h"
#include "ingest/lists/identify_list.h"

namespace unhash {
namespace {

// All but the description is comments, so that the whole can be saved and given to --scheme.
void print_identified(const Identified& found, std::size_t pairs) {
  const std::string subject =
      found.built_in ? "The built-in scheme " + found.scheme.name : "The scheme below";
  std::cout << fmt::format("# {} explains {} of {} pairs.\n", subject,
                           pairs - found.unexplained.size(), pairs);
  for (const std::string& alternative : found.alternatives) {
    std::cout << fmt::format("# These pairs do not rule out {}.\n", alternative);
  }
  std::cout << found.scheme.toml;
}

ExitCode run_identify(const Arguments& arguments) {
  const IdentifiedList list = identify_list(arguments.operand(0), list_options(arguments));
  warn_of_all(list.warnings);
  if (!list.found) {
    std::cerr << "No scheme explains these pairs. Solving for a multiplier takes at least two, and "
                 "each name\nmust be the whole of what the game hashes. --hash-column and "
                 "--name-column choose other columns.\n";
    return ExitCode::nothing_matched;
  }
  print_identified(*list.found, list.pairs);
  return ExitCode::success;
}

const Registration identify_command({
    .name = "identify",
    .operands = "FILE",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Find the scheme that explains a few pairs of hash and name",
    .details =
        "Tries the built-in schemes, then every algorithm under every spelling and width, and "
        "then\n"
        "solves for the multiplier and seed of a polynomial or FNV hash. It prints a description\n"
        "that --scheme takes. Give five pairs or more, some with capitals and slashes. A long\n"
        "list is sampled, and the answer is checked on all of it.",
    .example = "unhash identify pairs.txt > my.toml",
    .options = {hash_column_option, name_column_option, skip_bad_lines_option},
    .run = run_identify,
});

}  // namespace
}  // namespace unhash
