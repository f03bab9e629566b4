#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "search/jobs/record_file.h"
#include "search/recovery.h"
#include "search/running/journal.h"
#include "storage/jobs.h"

namespace unhash {

// A job holds spaces by their parts, so its format also changes if their numbering does.
constexpr RecordKind job_kind{"job", 2};

// A job has two records for each batch of items: their ranges, and then their tasks. A worker can
// so hold the ranges of all, and the tasks of only a few.
void write_batch(RecordWriter& writer, std::span<const WorkItem> items);

struct Job {
  struct TaskRange {
    std::int64_t task = 0;  // Its number in the round.
    Range range;
  };

  Fingerprint fingerprint = 0;
  std::vector<TaskRange> entries;  // One for each task that the makers make, in order.
  std::vector<TaskMaker> makers;
};

// Checks the whole file. The makers read it again.
Job read_job(const std::filesystem::path& path);

// A shard's part of each range of a job.
Range slice_for(Shard shard, Range range);

}  // namespace unhash
