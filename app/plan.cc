#include "app/plan.h"

#include "base/files.h"
#include "search/jobs/job_file.h"

namespace unhash {
namespace {

PlanSummary write_job(Database& database, JobRecord record, std::span<const TaskMaker> makers,
                      const std::filesystem::path& path) {
  check_replaceable(path, job_kind);
  PlanSummary summary;
  // The database knows a job before its file appears, so no work is done that it would refuse.
  replace_file(path, [&](std::ostream& out) {
    Transaction transaction(database);
    RecordWriter writer(out, job_kind);
    std::vector<JobRange> ranges;
    Ledger(database).survey(makers, [&](std::span<const WorkItem> items) {
      write_batch(writer, items);
      for (const auto& [tracked, range, goals] : items) {
        ranges.push_back({tracked->space, store_range(database, {range, tracked->goals})});
        summary.names += static_cast<double>(range.size());
      }
    });
    summary.tasks = ranges.size();
    summary.job = record.fingerprint = writer.finish();
    store_job(database, record, ranges);
    transaction.commit();
  });
  return summary;
}

}  // namespace

PlanSummary plan_pattern(Database& database, const PatternRequest& request,
                         const std::filesystem::path& job, const Caller& caller) {
  std::vector<Task> tasks = pattern_tasks(database, request).tasks;
  caller.cancellation.throw_if_cancelled();
  const TaskMaker maker = [&] { return std::move(tasks); };
  return write_job(database, {.pattern = request.pattern}, {&maker, 1}, job);
}

PlanSummary plan_round(Database& database, const RecoverRequest& request, const Machine& machine,
                       const std::filesystem::path& job, const Caller& caller) {
  const RecoveryOptions options = recovery_options(request, machine);
  const JobRecord record{.effort = options.effort, .seed = options.seed, .memory = options.memory};
  Training training(database, machine.workers(), options.memory);
  Recovery recovery(database, training, options, caller.cancellation);
  while (const std::optional<Round> round = recovery.plan()) {
    caller.cancellation.throw_if_cancelled();
    PlanSummary summary = write_job(database, record, round->makers, job);
    summary.round = round->number;
    if (summary.tasks > 0) return summary;

    Run run(database, caller, machine);
    DatabaseJournal journal(database, run.id(), "", caller.cancellation, {});
    decide_round(journal, training, true, recovery, round->kind);
    run.end(true);
  }
  return write_job(database, record, {}, job);
}

}  // namespace unhash
