#include "search/running/recover.h"

#include <algorithm>

namespace unhash {
namespace {

double hash_rate(const Progress& progress, const Machine& machine) {
  if (progress.total.seconds == 0) return 0;
  return progress.total.hashed / progress.total.seconds * std::ssize(machine.engines().all);
}

}  // namespace

RecoveryOptions recovery_options(const RecoverRequest& request, const Machine& machine) {
  return {request.effort.value_or(RecoveryOptions{}.effort), request.seed, machine.memory_share(),
          machine.sort_device()};
}

void weigh_round(Run& run, Recovery& recovery, bool complete) {
  const auto weigh = complete ? &Recovery::close : &Recovery::preview;
  run.weigh(complete, std::bind_front(weigh, &recovery, run.id()));
}

RunSummary recover(Database& database, const RecoverRequest& request, const Machine& machine,
                   Stop& stop, const Observer& observer) {
  const bool paced = stop.time_limit() && !request.effort;
  double planning_seconds = 0;
  // The first round is planned while the engines open, and is undone if they cannot.
  Transaction opening(database);
  Recovery recovery(database, recovery_options(request, machine), machine.workers());
  const auto plan = [&](double rate) {
    const Stopwatch clock;
    auto round = paced ? recovery.plan(Pace{stop.seconds_left(), rate}) : recovery.plan();
    planning_seconds = clock.seconds();
    return round;
  };
  std::optional<Round> round = plan(0);
  Run run(database, request.command, "", machine, stop, observer);
  opening.commit();

  if (paced) run.progress().planned_seconds = stop.time_limit();
  while (round) {
    run.progress().round = round->number;
    const bool complete = run.search(round->makers);
    round.reset();
    const Stopwatch weighing;
    weigh_round(run, recovery, complete);
    stop.keep_back(weighing.seconds());
    if (!complete || stop.requested() || stop.seconds_left() < planning_seconds) {
      return run.end(false);
    }
    round = plan(hash_rate(run.progress(), machine));
  }
  return run.end(true);
}

}  // namespace unhash
