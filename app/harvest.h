#pragma once

#include "app/learner.h"
#include "ingest/references/scan.h"
#include "search/running/machine.h"

namespace unhash {

struct Harvested {
  ScanTotals scanned;
  std::size_t new_words = 0;
  Learned learned;
};

struct HarvestOptions {
  std::vector<std::filesystem::path> keys;  // PEM files, or folders of them.
  Oodle oodle;
  std::vector<std::filesystem::path> layouts;  // The database keeps them.
};

// Stores what files, folders and archives mention, and makes names of it as far as that is quick.
// If it is cancelled or out of time, it keeps what it has. A failure leaves the database as it was.
Harvested harvest_files(Database& database, std::span<const std::filesystem::path> inputs,
                        const HarvestOptions& options, const Machine& machine,
                        const Caller& caller);

// The same for an archive that the caller reads. Each member's key becomes a target. If it is
// cancelled before the last member, it keeps nothing.
Harvested harvest_members(Database& database, const Scheme& scheme, const std::string& archive,
                          const MemberSource& next, const Machine& machine, const Caller& caller);

}  // namespace unhash
