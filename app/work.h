#pragma once

#include <filesystem>

#include "app/run.h"
#include "storage/jobs.h"

namespace unhash {

struct WorkSummary {
  bool complete = false;
  bool resumed = false;  // An earlier try had done some or all of the shard.
  Progress progress;
};

// Runs one shard of a job, carrying on from where an earlier try stopped. The result appears only
// when it is complete.
WorkSummary work_shard(const std::filesystem::path& job_path, Shard shard,
                       const std::filesystem::path& result, const Machine& machine,
                       const Caller& caller);

}  // namespace unhash
