#include "app/search.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "app/settle.h"
#include "base/lines.h"
#include "base/text.h"
#include "base/units.h"
#include "reports/query/catalogue.h"
#include "reports/query/reading.h"

namespace unhash {

namespace {

// Exact while a double is.
std::string format_size(double names) {
  return names < 0x1p53 ? format_count(static_cast<std::uint64_t>(names)) : format_amount(names);
}

Forecast forecast_of(Ledger& ledger, const PatternTasks& pattern, const Machine& machine) {
  const auto& engines = machine.engines().all;
  double names = 0;       // That the keys leave to try.
  double names_left = 0;  // Those of them that some goal has yet to meet.
  double seconds = 0;
  for (const Task& task : pattern.tasks) {
    const auto size = static_cast<double>(task.space.size());
    names += size;
    for (const WorkItem& item : ledger.assign(task, 0)) {
      const auto left = static_cast<double>(item.range.size());
      names_left += left;
      seconds += engines.front()->prepare(item.request(machine.method()))->estimated_seconds() *
                 left / size;
    }
  }
  // The host rehashes, stores and prices each match, which can take longer than finding them.
  constexpr double seconds_per_match = 2e-5;
  const double matches = pattern.false_matches * names_left / std::max(names, 1.0);
  seconds = std::max(seconds / std::ssize(engines), matches * seconds_per_match);
  return {.size = pattern.size,
          .to_try = names,
          .share_done = names_left < names ? 1 - names_left / names : 0,
          .open_targets = pattern.open_targets,
          .seconds = seconds,
          .device = machine.device_name(),
          .false_matches = pattern.false_matches};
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

}  // namespace

std::vector<std::string> read_fragments(const std::string& path) {
  constexpr std::uint64_t largest_list = 128 << 20;
  const std::string text = read_text(path, largest_list);
  std::vector<std::string> fragments;
  for (const std::string_view line : split(text, '\n')) {
    if (!trim(line).empty()) fragments.emplace_back(trim(line));
  }
  return fragments;
}

Forecast forecast_search(Database& database, const PatternRequest& request,
                         const Machine& machine) {
  Ledger ledger(database);
  return forecast_of(ledger, pattern_tasks(database, request), machine);
}

std::string describe(const Forecast& forecast) {
  std::string text =
      fmt::format("Size: {} name{}", format_size(forecast.size), forecast.size == 1 ? "" : "s");
  if (forecast.to_try < forecast.size)
    text += fmt::format(", of which the hashes leave {} to try", format_size(forecast.to_try));
  text += fmt::format("\nOpen targets: {}\n", format_count(forecast.open_targets));
  if (forecast.share_done > 0)
    text += fmt::format("Searched before: {:.1f}%\n", 100 * forecast.share_done);
  return text + fmt::format("Estimated time: {} on {}\nExpected false matches: {}",
                            format_duration(forecast.seconds), forecast.device,
                            format_amount(forecast.false_matches));
}

SearchOutcome search_pattern(Database& database, const PatternRequest& request,
                             const Machine& machine, const Caller& caller,
                             const MatchVisitor& not_kept) {
  constexpr int candidates_shown = 10;
  try_every_scheme(database, FollowingArchives::left_out);
  PatternTasks pattern = pattern_tasks(database, request);
  SearchOutcome outcome = {.open_targets = pattern.open_targets};
  const auto count_not_kept = [&](std::span<const Match> matches) {
    for (const Match& match : not_stored(database, matches)) {
      ++outcome.not_kept;
      if (not_kept) not_kept(match);
    }
  };
  Run run(database, caller, machine);
  auto training = std::make_unique<Training>(database, machine.workers());
  DatabaseJournal journal(database, run.id(), request.label(), caller.cancellation,
                          [&](Matches all) {
                            Matches dropped = hopeless_matches(database, *training, std::move(all));
                            count_not_kept(dropped.of_targets);
                            return dropped;
                          });
  if (not_kept) {
    for (const Task& task : pattern.tasks) journal.ledger().forget(task);
  }
  caller.note(describe(forecast_of(journal.ledger(), pattern, machine)));

  Runner runner(machine, caller.cancellation, [&](const Progress& progress) {
    caller.tell(progress_event(progress));
    if (caller.give_way()) training = std::make_unique<Training>(database, machine.workers());
  });
  const bool any_tasks = !pattern.tasks.empty();
  const TaskMaker maker = [&] { return std::move(pattern.tasks); };
  const bool complete = runner.run({&maker, 1}, journal);

  Transaction transaction(database);
  const std::vector<Match> matches = journal.pending().of_targets;
  decide_pending(journal, *training, complete);
  count_not_kept(matches);
  outcome.summary = run.end(complete, runner.progress());
  transaction.commit();
  outcome.resumed = any_tasks && outcome.summary.progress.share_skipped > 1e-9;
  outcome.recovered = names_recovered_by(database, run.id());
  outcome.candidates =
      pattern_candidates(database, request.label(), not_kept ? INT_MAX : candidates_shown);
  return outcome;
}

}  // namespace unhash
