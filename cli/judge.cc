#include "cli/judge.h"

#include <fmt/core.h>

#include <iostream>

#include "base/platform.h"
#include "base/text.h"
#include "cli/terms.h"
#include "cli/writer.h"
#include "reports/query/wording.h"
#include "search/weighing/weigh.h"

namespace unhash {

std::size_t reweigh_on_all_cores(Database& database) {
  return review_recovered(database, Workers(usable_cores()));
}

ExitCode judge_names(const Arguments& arguments, Status status) {
  Verdict verdict = {status, {}, arguments.has("family"), arguments.command_line()};
  each_term(arguments.operands(1),
            [&](std::string_view name) { verdict.names.emplace_back(name); });
  Database database = open_to_write(arguments);
  const VerdictOutcome outcome = apply_verdict(database, verdict, reweigh_on_all_cores);
  for (const StatusChange& change : outcome.changes) {
    const std::string before = change.before == status ? "as before"
                               : change.before ? fmt::format("was {}", to_string(*change.before))
                                               : "new";
    std::cout << fmt::format("{}  {}  {}  ({})\n", change.hash, to_string(status),
                             printable(change.name), before);
  }
  if (outcome.demoted > 0) {
    std::cerr << counted(outcome.demoted, "other name") << " went from recovered to candidate.\n";
  }
  return ExitCode::success;
}

}  // namespace unhash
