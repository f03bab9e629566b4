#pragma once

#include <optional>
#include <string>
#include <vector>

#include "storage/derivations.h"

// What a person who browses a game is shown, besides its names.
namespace unhash {

// A text that changes whenever a name or a target does. Reading it takes no scan.
std::string revision_of_names(const Database& database);

// A step of the curve of names against time.
struct NamingStep {
  double seconds = 0;  // Of all runs, laid end to end.
  std::int64_t names = 0;
};
// When each named target got its name, the earliest first.
std::vector<NamingStep> naming_steps(const Database& database);
double seconds_of_all_runs(const Database& database);

// "archives" if a run read their tables, "files" if it read what they mention, or else nothing.
std::optional<std::string> what_run_read(const Database& database, RunId run);
// The first few names that a person accepted or rejected in a run.
std::vector<std::string> names_judged_by(const Database& database, RunId run);

// Sorted.
std::vector<Key> keys_of_targets(const Database& database, std::span<const TargetId> targets);

struct NearbyEntry {
  std::int64_t distance = 0;  // In rows; negative for those before.
  TargetId target = 0;
};
// The entries within a few rows of the target's first one, named or not.
std::vector<NearbyEntry> nearby_entries(const Database& database, TargetId target);

// What was read from the member that has this key.
std::optional<Referrer> referrer_with_key(const Database& database, Key key);
// Nothing for a loose file.
std::optional<Key> key_of_referrer(const Database& database, FileId file, std::int64_t position);
// The names that came of one referrer's mentions, and that are still believed.
std::vector<StoredDerivation> derivations_from(const Database& database, FileId file,
                                               std::int64_t position);
// The target of one such name that came of this text, whichever file had it.
std::optional<TargetId> target_derived_from(const Database& database, std::string_view mention);

}  // namespace unhash
