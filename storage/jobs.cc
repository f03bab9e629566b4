#include "storage/jobs.h"

#include "storage/query.h"

namespace unhash {

void store_job(Database& database, const JobRecord& job, std::span<const JobRange> ranges) {
  constexpr int jobs_remembered = 100;
  change(database, R"(
      DELETE FROM jobs
      WHERE (fingerprint = ?1 AND complete) OR id <= (SELECT max(id) FROM jobs) - ?2)",
         job.fingerprint, jobs_remembered);
  Statement add_job(database, R"(
      INSERT OR IGNORE INTO jobs (fingerprint, pattern, effort, seed, memory)
      VALUES (?1, ?2, ?3, ?4, ?5) RETURNING id)");
  const auto id =
      add_job.with(job.fingerprint, job.pattern, job.effort, job.seed, job.memory).single_integer();
  if (!id) return;
  Statement add_range(database, "INSERT INTO job_ranges VALUES (?1, ?2, ?3, ?4, ?5)");
  for (const auto& [space, row] : ranges) {
    add_range.with(*id, space, row.start, row.stop, row.goal_set).run();
  }
}

std::optional<JobRecord> find_job(const Database& database, Fingerprint job) {
  return query_one<JobRecord>(database, R"(
      SELECT fingerprint, pattern, effort, seed, memory, complete FROM jobs WHERE fingerprint = ?1)",
                              job);
}

std::vector<JobRange> job_ranges(const Database& database, Fingerprint job) {
  return query<JobRange>(database, R"(
      SELECT space, start, stop, goal_set FROM job_ranges JOIN jobs ON jobs.id = job
      WHERE fingerprint = ?1)",
                         job);
}

bool mark_merged(Database& database, Fingerprint job, Shard shard) {
  Statement insert(database, R"(
      INSERT OR IGNORE INTO merged_shards SELECT id, ?2, ?3 FROM jobs
      WHERE fingerprint = ?1 AND NOT complete)");
  return insert.with(job, shard.count, shard.number).run() > 0;
}

std::vector<std::uint32_t> missing_shards(const Database& database, Fingerprint job,
                                          std::uint32_t count) {
  std::vector<std::uint32_t> missing;
  Statement wanted(database, R"(
      SELECT 1 FROM jobs WHERE fingerprint = ?1 AND NOT complete AND NOT EXISTS (
        SELECT 1 FROM merged_shards WHERE job = jobs.id AND shards = ?2 AND shard = ?3))");
  for (std::uint32_t shard = 1; shard <= count; ++shard) {
    if (wanted.with(job, count, shard).next()) missing.push_back(shard);
  }
  return missing;
}

void complete_job(Database& database, Fingerprint job) {
  change(database, R"(
      UPDATE jobs SET complete = 1 WHERE fingerprint = ?1;
      DELETE FROM job_ranges WHERE job IN (SELECT id FROM jobs WHERE complete);
      DELETE FROM merged_shards WHERE job IN (SELECT id FROM jobs WHERE complete))",
         job);
}

std::optional<SchemeAndKey> key_of_target(const Database& database, TargetId target) {
  return query_one<SchemeAndKey>(database, "SELECT scheme, hash, hash_rest FROM keys WHERE id = ?1",
                                 target);
}

}  // namespace unhash
