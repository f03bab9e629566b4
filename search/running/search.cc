#include "search/running/search.h"

#include "search/weighing/weigh.h"
#include "storage/open_searches.h"

namespace unhash {

Forecast forecast(Database& database, const std::vector<Task>& tasks, const Machine& machine) {
  const auto& engines = machine.engines().all;
  Ledger ledger(database);
  Forecast total;
  for (const Task& task : tasks) {
    const auto names = static_cast<double>(task.space.size());
    total.names += names;
    for (const Piece& piece : ledger.assign(task, 0)) {
      const Request request = piece.request(machine.method());
      const auto left = static_cast<double>(piece.range.size());
      total.names_left += left;
      total.seconds += engines.front()->prepare(request)->estimated_seconds() * left / names;
    }
  }
  total.seconds /= std::ssize(engines);
  return total;
}

void weigh_search(Run& run, bool complete) {
  run.weigh(complete, [&](std::vector<Match> matches) {
    return weigh_afresh(run.database(), run.pattern(), run.id(), complete, [&] {
      return weigh_matches(run.database(), run.id(), std::move(matches), run.machine().workers());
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
