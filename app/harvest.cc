#include "app/harvest.h"

#include "app/mention_store.h"
#include "app/run.h"
#include "ingest/stored_layouts.h"
#include "storage/derivations.h"
#include "storage/schemes.h"
#include "storage/targets.h"

namespace unhash {
namespace {

// Runs the shallowest rounds of a recovery that resolve mentions. Returns what they matched.
StrategyFigures resolve_mentions(Operation& operation, const Machine& machine) {
  Database& database = operation.database();
  const Caller& caller = operation.caller();
  set_run_device(database, operation.run(), machine.device_name());
  Training training(database, machine.workers(), machine.memory_share());
  Recovery recovery(database, training, {.memory = machine.memory_share(), .only_mentions = true},
                    caller.cancellation);
  DatabaseJournal journal(database, operation.run(), "", caller.cancellation, [&](Matches all) {
    return hopeless_matches(database, training, std::move(all));
  });
  Runner runner(machine, caller.cancellation,
                [&](const Progress& progress) { caller.tell(progress_event(progress)); });
  StrategyFigures& total = runner.progress().total;
  unless_stopped([&] {
    for (bool complete = true; complete;) {
      const std::optional<Round> round = recovery.plan();
      if (!round) return;
      runner.progress().round = round->number;
      complete = runner.run(round->makers, journal);
      total.found += decide_round(journal, training, complete, recovery, round->kind).fresh;
    }
  });
  return total;
}

// A file that spells out a name beyond any doubt is as good as a list that has it.
std::size_t give_certain_names(Operation& operation) {
  const std::vector<StoredScheme> schemes = stored_schemes(operation.database());
  std::map<std::pair<SchemeId, std::string>, std::vector<Offer>> offers;
  for (CertainName& name : certain_names(operation.database(), operation.run()))
    offers[{name.scheme, name.source}].push_back({std::move(name.named)});
  std::size_t known = 0;
  for (auto& [from, some] : offers) {
    const Scheme& scheme = std::ranges::find(schemes, from.first, &StoredScheme::id)->scheme;
    known +=
        operation.names().give(scheme, std::move(some), "harvest", operation.origin(from.second));
  }
  return known;
}

Harvested harvest(Operation& operation, Learner& learner, const Machine& machine,
                  const std::function<ScanTotals(ScanStore&)>& scan) {
  MentionStore store(operation, learner);
  Harvested harvested = {scan(store)};
  harvested.new_words = store.finish();
  std::ranges::move(harvested.scanned.warnings, std::back_inserter(learner.warnings()));
  const StrategyFigures figures = resolve_mentions(operation, machine);
  const auto known = static_cast<std::int64_t>(give_certain_names(operation));
  harvested.learned = learner.commit();
  harvested.learned.changes.guesses += std::max<std::int64_t>(figures.matches - known, 0);
  harvested.learned.changes.accepted += std::max<std::int64_t>(figures.found - known, 0);
  return harvested;
}

}  // namespace

Harvested harvest_files(Database& database, std::span<const std::filesystem::path> inputs,
                        const HarvestOptions& options, const Machine& machine,
                        const Caller& caller) {
  Operation operation(database, caller);
  Learner learner(operation);
  store_layouts(database, options.layouts, operation.run());
  const ArchiveOptions opening = {
      .keys = options.keys, .oodle = options.oodle, .layouts = stored_layouts(database)};
  return harvest(operation, learner, machine, [&](ScanStore& store) {
    // Reading leaves some of the time for making names of what it has read.
    const Cancellation end_reading = caller.share_of_time(0.75);
    return scan_files(inputs, opening, store, machine.workers(), end_reading);
  });
}

Harvested harvest_members(Database& database, const Scheme& scheme, const std::string& archive,
                          const MemberSource& next, const Machine& machine, const Caller& caller) {
  Operation operation(database, caller);
  Learner learner(operation);
  std::vector<Key> keys;
  // The keys become targets after the last member, just before the scan stores what it has read.
  const MemberSource next_target = [&] {
    const std::optional<GivenMember> member = next();
    if (member) {
      keys.push_back(member->key);
    } else if (add_targets(database, store_scheme(database, scheme), std::move(keys),
                           operation.origin(archive)) > 0) {
      learner.retry();
    }
    return member;
  };
  return harvest(operation, learner, machine, [&](ScanStore& store) {
    return scan_members(archive, next_target, store, machine.workers(), caller.cancellation);
  });
}

}  // namespace unhash
