#pragma once

#include <vector>

#include "base/cancellation.h"
#include "base/workers.h"
#include "names/dependents.h"

namespace unhash {

// Scores every recovered name again, starting from the given names alone. One that falls under
// `least_confidence` becomes a candidate. Returns those. Any other whose confidence has moved gets
// its new score.
std::vector<StoredName> recheck_names(Database& database, std::optional<RunId> run,
                                      double least_confidence, const Workers& workers,
                                      const Cancellation& cancellation = Cancellation());

// The same, for only the recovered names that may have rested on some that have gone.
std::vector<StoredName> recheck_dependents(Database& database, RunId run,
                                           std::span<const GoneName> gone, const Workers& workers);

}  // namespace unhash
