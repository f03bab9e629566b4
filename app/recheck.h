#pragma once

#include <vector>

#include "app/operation.h"

namespace unhash {

// Scores every recovered name again, as strictly as a new one. Returns those that are candidates
// now.
std::vector<StoredName> recheck(Database& database, const Caller& caller);

// Lists the first of those, with their confidences, and counts them all.
std::string describe_demoted(std::span<const StoredName> names, std::size_t most_shown);

}  // namespace unhash
