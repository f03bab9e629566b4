#include "hash/identify.h"

#include <fmt/core.h>

#include <iostream>

#include "base/error.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/warn.h"
#include "ingest/lists/list_reader.h"

namespace unhash {
namespace {

// More would only take longer.
constexpr std::size_t most_pairs = 200;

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
  ListReader list(arguments.operand(0));
  std::vector<WrittenPair> pairs;
  std::vector<std::uint64_t> lines;
  for (auto row = list.next(); row && pairs.size() < most_pairs; row = list.next()) {
    if (row->hash.empty() || row->name.empty()) continue;
    pairs.push_back({row->hash, std::string(trim(row->name))});
    lines.push_back(row->line);
  }
  if (pairs.empty()) throw InputError(list.name() + ": no line has both a hash and a name");
  const std::optional<Identified> found = identify(pairs);
  if (!found) {
    std::cerr << "No scheme explains these pairs. Solving for a multiplier takes at least two, and "
                 "each name\nmust be the whole of what the game hashes.\n";
    return ExitCode::nothing_matched;
  }
  for (const std::size_t i : found->unexplained) {
    warn(list.about(lines[i], excerpt(pairs[i].name) + " does not fit"));
  }
  print_identified(*found, pairs.size());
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
        "that --scheme takes. Give five pairs or more, some with capitals and slashes.",
    .example = "unhash identify pairs.txt > my.toml",
    .run = run_identify,
});

}  // namespace
}  // namespace unhash
