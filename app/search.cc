#include "app/search.h"

#include <algorithm>
#include <climits>

#include "app/undecided.h"
#include "reports/query/catalogue.h"
#include "reports/query/reading.h"

namespace unhash {

namespace {

Forecast forecast(Ledger& ledger, const PatternTasks& pattern, const Machine& machine) {
  const auto& engines = machine.engines().all;
  Forecast total{pattern.size, pattern.open_targets, pattern.false_matches};
  for (const Task& task : pattern.tasks) {
    const auto names = static_cast<double>(task.space.size());
    total.names += names;
    for (const WorkItem& item : ledger.assign(task, 0)) {
      const Request request = item.request(machine.method());
      const auto left = static_cast<double>(item.range.size());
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

// `matches` are sorted by target. Those that are left are spelled as the game's names are.
std::vector<Match> not_stored(const Database& database, std::span<const Match> matches) {
  Catalogue catalogue(database);
  TargetRecord target;
  std::vector<Match> left;
  for (const Match& match : matches) {
    if (target.id != match.target) target = catalogue.target(match.target);
    const Scheme& scheme = catalogue.scheme(target.scheme);
    if (find_spelling(target, scheme, match.name) == nullptr)
      left.push_back({match.target, scheme.spelling.display(match.name)});
  }
  return left;
}

SearchOutcome search_once(Database& database, const std::string& command,
                          const PatternRequest& request, const Machine& machine,
                          const Cancellation& stop, const SearchObservers& observers) {
  constexpr int candidates_shown = 10;
  PatternTasks pattern = pattern_tasks(database, request);
  const auto from_the_start = [&](Ledger& ledger) {
    if (!observers.not_kept) return;
    for (const Task& task : pattern.tasks) ledger.forget(task);
  };
  Ledger ledger(database);
  from_the_start(ledger);
  observers.announce(forecast(ledger, pattern, machine));

  Training training(database, machine.workers());
  Run run(database, training, command, request.label(), machine, stop, observers.progress);
  from_the_start(run.ledger());
  SearchOutcome outcome = {.open_targets = pattern.open_targets};
  const auto count_not_kept = [&](std::span<const Match> matches) {
    for (const Match& match : not_stored(database, matches)) {
      ++outcome.not_kept;
      if (observers.not_kept) observers.not_kept(match);
    }
  };
  run.on_dropped(count_not_kept);
  const bool any_tasks = !pattern.tasks.empty();
  const TaskMaker maker = [&] { return std::move(pattern.tasks); };
  const bool complete = run.search({&maker, 1});

  Transaction transaction(database);
  const std::vector<Match> matches = pending_matches(database, run.pattern()).of_targets;
  run.decide(complete);
  outcome.summary = run.end(complete);
  transaction.commit();
  count_not_kept(matches);
  outcome.resumed = any_tasks && outcome.summary.progress.share_skipped > 1e-9;
  outcome.recovered = names_recovered_by(database, run.id());
  outcome.candidates =
      pattern_candidates(database, run.pattern(), observers.not_kept ? INT_MAX : candidates_shown);
  return outcome;
}

}  // namespace

Forecast forecast_search(Database& database, const PatternRequest& request,
                         const Machine& machine) {
  Ledger ledger(database);
  return forecast(ledger, pattern_tasks(database, request), machine);
}

SearchOutcome search_pattern(Database& database, const std::string& command,
                             const PatternRequest& request, const Machine& machine,
                             const Cancellation& stop, const SearchObservers& observers) {
  const auto search = [&](const Cancellation& part) {
    return search_once(database, command, request, machine, part, observers);
  };
  return request.scheme ? search(stop)
                        : under_each_scheme(database, machine.workers(), stop, search,
                                            &SearchOutcome::summary);
}

}  // namespace unhash
