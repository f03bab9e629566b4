#include <fmt/format.h>

#include <iostream>

#include "base/error.h"
#include "cli/list_options.h"
#include "cli/running.h"
#include "cli/warn.h"
#include "hash/description.h"
#include "ingest/archives/archive.h"
#include "ingest/lists/identify_list.h"
#include "ingest/walk.h"
#include "search/discovery/discovery.h"

namespace unhash {
namespace {

// All but the description is comments, so that the whole can be saved and given to --scheme.
void print_identified(const Identified& found, std::size_t pairs) {
  const std::string explains =
      fmt::format("explains {} of {} pairs", pairs - found.unexplained.size(), pairs);
  // The pairs cannot tell which of several games they are from, so the hash is named in their
  // place.
  const bool is_shared = found.built_in && !found.other_schemes.empty();
  Scheme scheme = found.scheme;
  if (is_shared) {
    std::cout << fmt::format("# The hash {} {}.\n# These built-in schemes all fit: {}, {}.\n",
                             name_of_hash(scheme), explains, scheme.name,
                             fmt::join(found.other_schemes, ", "));
    scheme.name = "my-game";
  } else {
    std::cout << fmt::format("# The {} {}.\n",
                             found.built_in ? "built-in scheme " + scheme.name : "scheme below",
                             explains);
  }
  for (const std::string& alternative : found.alternatives) {
    std::cout << fmt::format("# These pairs do not rule out {}.\n", alternative);
  }
  std::cout << (is_shared ? describe(scheme) : scheme.toml);
}

std::vector<std::filesystem::path> files_at(const std::vector<std::string>& paths) {
  std::vector<std::filesystem::path> files;
  std::vector<std::string> skipped;
  for (const std::string& path : paths) {
    if (!std::filesystem::exists(path)) throw InputError(path + ": no such file or folder");
    if (!std::filesystem::is_directory(path)) files.emplace_back(path);
    if (std::filesystem::is_directory(path))
      std::ranges::move(files_under(path, skipped), std::back_inserter(files));
  }
  return files;
}

ExitCode identify_by_names(const Arguments& arguments) {
  const Machine machine(machine_options(arguments));
  const Signals signals;
  const Cancellation stop(signals.cancellation(),
                          arguments.seconds("time").value_or(discovery_seconds));
  const std::filesystem::path index = arguments.operand(0);
  const bool is_list = is_regular_file(index) && !looks_binary(ByteRange(index));
  const GameDiscovery discovery =
      discover(files_at({index.string()}), files_at(arguments.texts("names")), is_list,
               *machine.engines().all.front(), stop);
  const bool found = !discovery.descriptions.empty();
  for (const std::string& line : discovery.report)
    (found ? std::cout << "# " : std::cerr) << printable(line) << '\n';
  if (!found) return ExitCode::nothing_matched;
  std::cout << discovery.descriptions.front();
  if (discovery.descriptions.size() > 1)
    warn("only the first table is described; give each other index by itself");
  return ExitCode::success;
}

ExitCode run_identify(const Arguments& arguments) {
  if (arguments.has("names")) return identify_by_names(arguments);
  const std::filesystem::path file = arguments.operand(0);
  if (is_directory(file) || (is_regular_file(file) && looks_binary(ByteRange(file))))
    throw UsageError(file.string() +
                     " is no list of pairs; for an index, give the game's folder or some known "
                     "names with --names");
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
    .summary = "Find a game's scheme from pairs of hash and name, or from its index",
    .details =
        "FILE holds pairs: give five or more, some with capitals and slashes. It tries the "
        "built-in\n"
        "schemes and every algorithm under every spelling, solves for their constants, and prints\n"
        "a description that --scheme takes.\n"
        "With --names, FILE is a list of hashes, an index of an unknown format, or a folder that\n"
        "holds one. For an index it prints a description of the table too, which --layout takes.",
    .example = "unhash identify pairs.txt > my.toml\n"
               "unhash identify data.idx --names GameFolder > layout.toml",
    .options = with_machine_options(
        {{"names", "FILE|DIR", "Three known names or more, or files that mention some; repeatable"},
         hash_column_option,
         name_column_option,
         skip_bad_lines_option,
         time_option}),
    .run = run_identify,
});

}  // namespace
}  // namespace unhash
