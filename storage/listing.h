#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/database.h"
#include "storage/lists.h"
#include "storage/records.h"

// What `export` reads.
namespace unhash {

struct ListingFilter {
  std::vector<Status> statuses = {Status::known, Status::recovered};
  std::optional<SchemeId> scheme;
  std::optional<TargetSources> sources;
  bool current = false;  // Only the targets that an archive has now.
  std::optional<RunId> after_run;
  std::optional<std::string> from_time;  // As the database writes times.
};

// Its text is valid only during the visit.
struct ListedName {
  TargetId target = 0;
  SchemeId scheme = 0;
  Key key;
  std::string_view name;
  std::string_view status;
  double confidence = 0;
  std::string_view strategy;
  std::string_view time;
};

// The first name of each target in order of precedence, if it passes the filter. Rejected names
// have no precedence, so all of them are listed when they are asked for.
void for_each_listed_name(const Database& database, const ListingFilter& filter,
                          const std::function<void(const ListedName&)>& visit);

// These two ignore what the filter says of names.
// The keys that have no known or recovered name, sorted.
std::vector<Key> unnamed_keys(const Database& database, const ListingFilter& filter);
std::int64_t count_targets(const Database& database, const ListingFilter& filter);

struct PatternCandidate {
  std::string name;
  double confidence = 0;
};

// The likeliest candidates that a pattern has matched, of targets that have no name.
std::vector<PatternCandidate> pattern_candidates(const Database& database, std::string_view pattern,
                                                 int most);

}  // namespace unhash
