#include "app/merge.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/recover.h"
#include "base/error.h"
#include "search/jobs/job_file.h"
#include "search/jobs/result_file.h"
#include "storage/schemes.h"

namespace unhash {
namespace {

struct JobResults {
  JobRecord job;
  std::vector<std::pair<std::filesystem::path, ResultHeader>> results;
};

void rehash_matches(const Database& database, const std::filesystem::path& path,
                    ResultReader& reader) {
  const std::vector<StoredScheme> schemes = stored_schemes(database);
  while (const std::optional<ResultCommit> commit = reader.next()) {
    for (const auto& [task, match] : commit->matches.of_targets) {
      const SchemeAndKey target = key_of_target(database, match.target).value_or(SchemeAndKey{});
      const auto stored = std::ranges::find(schemes, target.scheme, &StoredScheme::id);
      if (stored == schemes.end() || !stored->scheme.is_name_of(target.key, match.name)) {
        throw InputError(fmt::format("{}: damaged: '{}' does not hash to its target", path.string(),
                                     match.name.substr(0, longest_name)));
      }
    }
  }
}

// In the order that the jobs first appear.
std::vector<JobResults> check_results(const Database& database,
                                      std::span<const std::filesystem::path> paths) {
  std::vector<JobResults> jobs;
  for (const std::filesystem::path& path : paths) {
    ResultReader reader(path);
    const Fingerprint wanted = reader.header().job;
    const std::optional<JobRecord> job = find_job(database, wanted);
    if (!job) {
      throw InputError(fmt::format("{}: a result of job {:016x}, which was not planned from {}",
                                   path.string(), wanted, database.path().string()));
    }
    rehash_matches(database, path, reader);
    auto place = std::ranges::find(jobs, wanted, [](auto& one) { return one.job.fingerprint; });
    if (place == jobs.end()) place = jobs.insert(place, {*job});
    place->results.emplace_back(path, reader.header());
  }
  return jobs;
}

void enter_result(DatabaseJournal& journal, const std::filesystem::path& path,
                  std::span<const JobRange> ranges) {
  ResultReader reader(path);
  while (std::optional<ResultCommit> commit = reader.next()) {
    journal.add(std::move(commit->matches));
    for (const ResultCommit::Finished& finished : commit->finished) journal.charge(finished.cost);
    journal.commit(0);
  }
  for (const auto& [space, row] : ranges) {
    const CoveredRange whole = journal.ledger().read_range(row);
    journal.ledger().note(space, slice_for(reader.header().shard, whole.range), whole.goals);
  }
  set_run_device(journal.database(), journal.run(), reader.header().device);
  journal.commit(0);
}

// An import since the job was planned changes the round, which then has work left and stays open.
void decide_merged_round(DatabaseJournal& journal, Training& training, const JobRecord& job,
                         bool all_merged, const Cancellation& stop) {
  Recovery recovery(journal.database(), training, {job.effort, job.seed, job.memory}, stop);
  const std::optional<Round> round = recovery.plan();
  if (!round) {
    decide_pending(journal, training, true);
    return;
  }
  bool complete = all_merged;
  if (complete) {
    Ledger(journal.database()).survey(round->makers, [&](std::span<const WorkItem> left) {
      complete = complete && left.empty();
    });
  }
  decide_round(journal, training, complete, recovery, round->kind);
}

MergedJob merge_job(Database& database, JobResults given, const Machine& machine,
                    const Caller& caller) {
  const JobRecord& job = given.job;
  MergedJob merged{job.fingerprint, given.results.back().second.shard.count};
  std::erase_if(given.results, [&](const auto& result) {
    return !mark_merged(database, job.fingerprint, result.second.shard);
  });
  merged.merged = given.results.size();
  merged.missing = missing_shards(database, job.fingerprint, merged.shards);
  if (given.results.empty()) return merged;

  Training training(database, machine.workers(),
                    job.pattern.empty() ? job.memory : Training::usual_memory);
  Run run(database, caller, machine);
  DatabaseJournal journal(database, run.id(), job.pattern, caller.cancellation, [&](Matches all) {
    return hopeless_matches(database, training, std::move(all));
  });
  const std::vector<JobRange> ranges = job_ranges(database, job.fingerprint);
  for (const auto& [path, header] : given.results) enter_result(journal, path, ranges);
  const bool all_merged = merged.missing.empty();
  if (all_merged) complete_job(database, job.fingerprint);
  if (job.pattern.empty()) {
    decide_merged_round(journal, training, job, all_merged, caller.cancellation);
  } else {
    decide_pending(journal, training, all_merged);
  }
  merged.run = run.end(true).record;
  return merged;
}

}  // namespace

std::vector<MergedJob> merge_results(Database& database,
                                     std::span<const std::filesystem::path> results,
                                     const Machine& machine, const Caller& caller) {
  std::vector<MergedJob> merged;
  Transaction transaction(database);
  for (JobResults& given : check_results(database, results)) {
    merged.push_back(merge_job(database, std::move(given), machine, caller));
  }
  caller.cancellation.throw_if_cancelled();
  transaction.commit();
  return merged;
}

}  // namespace unhash
