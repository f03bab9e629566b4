#pragma once

#include <optional>
#include <string>
#include <vector>

#include "storage/database.h"
#include "storage/records.h"

// The tables of a game's archives as they were after each import.
namespace unhash {

// The runs that stand and read an archive, the oldest first.
std::vector<RunId> archive_imports(const Database& database);

struct PatchedEntry {
  TargetId target = 0;
  std::string archive;
  std::optional<std::int64_t> stored_size;
  std::optional<std::int64_t> size;
  std::optional<std::int64_t> fingerprint;
};

// The entries that there were after `run`, by target, of the targets that are in a table which
// differs between that run and `other`.
std::vector<PatchedEntry> patched_entries(const Database& database, RunId run, RunId other);

}  // namespace unhash
