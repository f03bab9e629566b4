#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "storage/ledger.h"

namespace unhash {

// One of `count` equal parts of a job, numbered from 1.
struct Shard {
  static constexpr std::uint32_t most = 100'000;

  std::uint32_t number = 1;
  std::uint32_t count = 1;

  bool valid() const { return number >= 1 && number <= count && count <= most; }
  bool operator==(const Shard&) const = default;
};

struct JobRecord {
  Fingerprint fingerprint = 0;
  std::string pattern;  // Empty for a round, which was planned with the next three.
  int effort = 0;
  std::uint64_t seed = 0;
  std::uint64_t memory = 0;
  bool complete = false;
};

struct JobRange {
  Fingerprint space = 0;
  SearchedRow row;
};

// Stores a job, and forgets the oldest ones. Planning a job again keeps the shards merged so far.
void store_job(Database& database, const JobRecord& job, std::span<const JobRange> ranges);
std::optional<JobRecord> find_job(const Database& database, Fingerprint job);
std::vector<JobRange> job_ranges(const Database& database, Fingerprint job);

// Notes that a shard is merged. Returns false if it had been merged before.
bool mark_merged(Database& database, Fingerprint job, Shard shard);
// The numbers of the shards that have yet to be merged, out of `count`.
std::vector<std::uint32_t> missing_shards(const Database& database, Fingerprint job,
                                          std::uint32_t count);
void complete_job(Database& database, Fingerprint job);

struct SchemeAndKey {
  SchemeId scheme = 0;
  Key key;
};
std::optional<SchemeAndKey> key_of_target(const Database& database, TargetId target);

}  // namespace unhash
