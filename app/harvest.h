#pragma once

#include "app/learner.h"
#include "ingest/harvest/scan.h"
#include "search/running/machine.h"

namespace unhash {

struct Harvested {
  Scanned scanned;
  std::size_t new_words = 0;
  Learned learned;
};

struct HarvestOptions {
  std::vector<std::filesystem::path> keys;  // PEM files, or folders of them.
  Oodle oodle;
};

// Finds names and words in files, folders and archives. If it is cancelled or out of time, it keeps
// what the files read so far gave. A failure leaves the database as it was.
Harvested harvest_files(Database& database, std::span<const std::filesystem::path> inputs,
                        const HarvestOptions& options, const Machine& machine,
                        const Caller& caller);

}  // namespace unhash
