#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reports/query/catalogue.h"

namespace unhash {

// What says where a target belongs, strongest first.
enum class LocatedBy : std::uint8_t { name, hashes, neighbours, none };

// Where a target's file is, as far as its key and the trusted names tell. A candidate may be false,
// and would send a suggested search astray. Text is folded.
struct TargetLocation {
  TargetId target = 0;
  SchemeId scheme = 0;
  std::optional<Status> status;  // Of its best name that is not rejected.
  LocatedBy located_by = LocatedBy::none;
  std::string directory;  // Means nothing without a located_by.
  std::optional<std::string> extension;
  std::size_t stem_length = 0;       // 0 if unknown.
  std::optional<ArchiveId> archive;  // The first that holds it.

  bool named() const { return located_by == LocatedBy::name; }
};

// For every target, in the order of their ids.
std::vector<TargetLocation> locate_targets(Catalogue& catalogue);

// The place in the above of each entry of an archive, in the order of its table.
std::vector<std::size_t> table_rows(const Database& database, ArchiveId archive,
                                    const std::vector<TargetLocation>& all);

}  // namespace unhash
