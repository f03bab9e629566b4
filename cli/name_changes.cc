#include "cli/name_changes.h"

#include <fmt/core.h>

#include <iostream>

#include "app/review.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/terms.h"
#include "cli/writer.h"
#include "reports/query/wording.h"

namespace unhash {

void print_side_effects(const NameChanges& changes) {
  if (changes.restored > 0)
    std::cout << counted(changes.restored, "name") << " kept the status that an export gave\n";
  if (changes.overridden + changes.demoted > 0) {
    std::cout << fmt::format("{} proved wrong, and {} more lost support; all are candidates now\n",
                             counted(changes.overridden, "recovered name"),
                             format_count(changes.demoted));
  }
  if (changes.guesses > 0) {
    std::cout << fmt::format("Matches that could be chance: {} weighed, {} accepted\n",
                             format_count(changes.guesses), format_count(changes.accepted));
  }
}

ExitCode review_command_names(const Arguments& arguments, Status status) {
  Verdict verdict = {status, {}, arguments.has("family")};
  each_term(arguments.operands(1),
            [&](std::string_view name) { verdict.names.emplace_back(name); });
  Writer writer(arguments);
  const VerdictOutcome outcome = review_names(writer.database, verdict, writer.caller);
  for (const StatusChange& change : outcome.changes) {
    const std::string before = change.before == status ? "as before"
                               : change.before ? fmt::format("was {}", to_string(*change.before))
                                               : "new";
    std::cout << fmt::format("{}  {}  {}  ({})\n", change.hash, to_string(status),
                             printable(change.name), before);
  }
  if (outcome.demoted > 0)
    std::cerr << counted(outcome.demoted, "other name") << " went from recovered to candidate.\n";
  return ExitCode::success;
}

}  // namespace unhash
