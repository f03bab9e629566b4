#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ingest/archives/archive.h"

namespace unhash {

// Hashes the contents of members, by which a later import knows them again. An import is meant to
// be quick, so it reads only those archives that still fit in a budget.
class MemberHasher {
 public:
  // One for each entry. A member that was not read, or could not be, has none.
  std::vector<std::optional<std::uint64_t>> fingerprints(const Archive& archive);

 private:
  std::uint64_t bytes_left_ = std::uint64_t{256} << 20;
};

}  // namespace unhash
