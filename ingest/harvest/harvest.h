#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "ingest/learner.h"
#include "storage/database.h"
#include "storage/records.h"

namespace unhash {

struct Harvested {
  std::size_t files = 0;
  std::size_t members = 0;
  std::size_t strings = 0;  // That were tried as names.
  std::size_t new_words = 0;
  Learned learned;                   // With every warning.
  std::vector<Match> matches;        // Those that chance could explain, yet to be weighed.
  std::vector<std::string> skipped;  // Files met in a folder, each as "PATH: why".
};

// Scans files, folders and the members of archives for names and words; "-" is standard input.
// `keys` are for encrypted indexes. Throws InputError, before any change, if an input cannot be
// opened. What it has stored by the time it is interrupted stays.
Harvested harvest_files(Database& database, std::span<const std::filesystem::path> inputs,
                        std::span<const std::filesystem::path> keys = {});

}  // namespace unhash
