#include <iostream>

#include "base/error.h"
#include "cli/command.h"
#include "cli/terms.h"
#include "hash/scheme.h"

namespace unhash {
namespace {

ExitCode run_hash(const Arguments& arguments) {
  const auto name = arguments.text("scheme");
  if (!name) throw UsageError("--scheme is needed; `unhash schemes` lists them");
  const Scheme scheme = load_scheme(*name);
  const bool with_names = arguments.has("names");
  each_term(arguments.operands(), [&](std::string_view term) {
    std::cout << scheme.format(scheme.key(term));
    if (with_names) std::cout << ' ' << term;
    std::cout << '\n';
  });
  return ExitCode::success;
}

const Registration hash_command({
    .name = "hash",
    .operands = "--scheme SCHEME NAME...",
    .fewest_operands = 1,
    .most_operands = any_number,
    .summary = "Print the hash of each name, as a game computes it",
    .details = "Writes one line of hex for each NAME. With - it reads names from standard input.",
    .example = "unhash hash --scheme sine-mora render/stateblocks/default.rsb",
    .options = {{"scheme", "SCHEME", "A name that `unhash schemes` lists, or a TOML file"},
                {"names", "", "Write each name after its hash"}},
    .run = run_hash,
});

}  // namespace
}  // namespace unhash
