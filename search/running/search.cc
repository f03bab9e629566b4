#include "search/running/search.h"

#include <algorithm>

#include "search/weighing/weigh.h"
#include "storage/open_searches.h"

namespace unhash {

Forecast forecast(Database& database, const PatternTasks& pattern, const Machine& machine) {
  const auto& engines = machine.engines().all;
  Ledger ledger(database);
  Forecast total;
  for (const Task& task : pattern.tasks) {
    const auto names = static_cast<double>(task.space.size());
    total.names += names;
    for (const Piece& piece : ledger.assign(task, 0)) {
      const Request request = piece.request(machine.method());
      const auto left = static_cast<double>(piece.range.size());
      total.names_left += left;
      total.seconds += engines.front()->prepare(request)->estimated_seconds() * left / names;
    }
  }
  // The host rehashes, stores and prices each match, which can take longer than finding them.
  constexpr double seconds_per_match = 2e-5;
  const double matches = pattern.false_matches * total.names_left / std::max(total.names, 1.0);
  total.seconds = std::max(total.seconds / std::ssize(engines), matches * seconds_per_match);
  return total;
}

void weigh_search(Run& run, bool complete) {
  run.weigh(complete, [&](const std::vector<Match>& matches) {
    return weigh_afresh(run.database(), run.pattern(), run.id(), complete, [&] {
      return weigh_matches(run.database(), run.id(), matches, run.machine().workers());
    });
  });
}

RunSummary search_pattern(Run& run, std::vector<Task> tasks) {
  const TaskMaker maker = [&] { return std::move(tasks); };
  const bool complete = run.search({&maker, 1});
  Transaction transaction(run.database());
  weigh_search(run, complete);
  RunSummary summary = run.end(complete);
  transaction.commit();
  return summary;
}

}  // namespace unhash
