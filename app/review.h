#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "app/operation.h"
#include "storage/database.h"
#include "storage/records.h"

namespace unhash {

// A person's decision on some names.
struct Verdict {
  Status status = Status::known;  // Known to accept them, or rejected.
  std::vector<std::string> names;
  bool whole_family = false;
};

struct StatusChange {
  TargetId target = 0;
  std::string hash;
  std::string name;
  std::optional<Status> before;  // None if the name was not recorded.
};

struct VerdictOutcome {
  std::vector<StatusChange> changes;  // It includes the names that had the status already.
  std::size_t demoted = 0;            // Other names that went from recovered to candidate.
  std::optional<RunId> run;           // None if no name changed its status or its place.
};

// Applies all of the verdict or, throwing InputError for a name that hashes to no target, none.
VerdictOutcome review_names(Database& database, const Verdict& verdict, const Caller& caller);

}  // namespace unhash
