#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "ingest/lists/layout.h"
#include "reports/export.h"

namespace unhash {

struct UpdatedList {
  std::string bytes;
  std::size_t solved = 0;  // Names that took the place of a hash.
  std::size_t added = 0;   // The other new ones.
  std::vector<std::string> warnings;
  std::vector<std::string> notes;
};

// A published list with the names that it lacks, and otherwise byte for byte as it is. `options`
// choose the names. Throws InputError and UsageError.
UpdatedList update_list(const Database& database, const std::filesystem::path& file,
                        const ExportOptions& options, const ListOptions& list_options);

}  // namespace unhash
