#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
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
  std::uint64_t bytes = 0;
  std::size_t strings = 0;  // That were tried as names.
  std::size_t new_words = 0;
  Learned learned;                   // With every warning.
  std::vector<Match> matches;        // Those that chance could explain, yet to be weighed.
  std::vector<std::string> skipped;  // Files met in a folder, each as "PATH: why".
};

struct HarvestOptions {
  std::vector<std::filesystem::path> keys;  // PEM files, or folders of them.
  // Called now and then with what has been found so far.
  std::function<void(const Harvested&)> report_progress = [](const Harvested&) {};
};

// Scans files, folders and the members of archives for names and words; "-" is standard input.
// Throws InputError, before any change, if an input cannot be opened. What it has stored by the
// time it is interrupted stays.
Harvested harvest_files(Database& database, std::span<const std::filesystem::path> inputs,
                        const HarvestOptions& options = {});

}  // namespace unhash
