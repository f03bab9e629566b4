#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/cancellation.h"
#include "storage/database.h"

namespace unhash {

struct Renamed {
  struct Move {
    std::filesystem::path from, to;  // Both within the folder.
  };
  std::vector<Move> moves;
  std::size_t unnamed = 0;           // Files named by a hash that has no name yet.
  std::vector<std::string> skipped;  // Each as "FILE: why".
};

// Moves each file under `folder` that is named by a hash to where `extract` would put it. A move is
// one step of the file system, and replaces nothing. With `dry_run`, it only says what it would do.
Renamed rename_files(const Database& database, const std::filesystem::path& folder, bool dry_run,
                     const Cancellation& cancellation);

}  // namespace unhash
