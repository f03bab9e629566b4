#pragma once

#include <cstddef>
#include <vector>

#include "base/workers.h"
#include "storage/database.h"
#include "storage/records.h"

namespace unhash {

// Weighs matches together with the stored candidates, stores each as recovered or as a candidate,
// and credits the run's strategies. The order of the matches makes no difference. Returns how many
// names it accepted.
std::size_t weigh_matches(Database& database, RunId run, const std::vector<Match>& matches,
                          const Workers& workers);

// Keeps only each target's likeliest matches: those that weighing could store.
void keep_likeliest(const Database& database, std::vector<Match>& matches, const Workers& workers);

// Weighs every recovered name and candidate again. A name that has lost its support is demoted.
// Returns how many were.
std::size_t review_recovered(Database& database, const Workers& workers);

}  // namespace unhash
