#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/cancellation.h"
#include "hash/scheme.h"
#include "ingest/archives/oodle.h"
#include "storage/database.h"

namespace unhash {

struct ExtractOptions {
  std::vector<std::filesystem::path> keys;  // PEM files, or folders of them.
  bool overwrite = false;
  Oodle oodle;
  std::vector<std::filesystem::path> layouts;
  std::optional<std::vector<Key>> only;  // The keys of the members to write, sorted.
};

struct Extracted {
  std::size_t named = 0;
  std::size_t unnamed = 0;
  std::vector<std::string> skipped;  // Each as "MEMBER: why".
  std::vector<std::string> warnings;
};

// Writes the members of `file` into `folder` until it is cancelled, and stores the hints of their
// extensions.
Extracted extract_archive(Database& database, const std::filesystem::path& file,
                          const std::filesystem::path& folder, const ExtractOptions& options,
                          const Cancellation& cancellation);

}  // namespace unhash
