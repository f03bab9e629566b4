#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "app/run.h"

namespace unhash {

struct RecoverRequest {
  // Without one, a run with a time limit raises its effort until the time is up.
  std::optional<int> effort;
  std::uint64_t seed = 0;
  Focus focus;
};

RecoveryOptions recovery_options(const RecoverRequest& request, const Machine& machine);

// Runs rounds until one has nothing to add, or until told to stop. A round that is cut short stays
// open for the next run.
RunSummary recover(Database& database, const RecoverRequest& request, const Machine& machine,
                   const Caller& caller);

}  // namespace unhash
