#pragma once

#include <optional>
#include <string>
#include <vector>

#include "storage/database.h"
#include "storage/records.h"

// Reads the names that have a status, which is what the view target_names shows.
namespace unhash {

struct StoredName {
  NameId id = 0;  // 0 until it is stored.
  Match match;    // With the name as it is shown.
  Status status = Status::candidate;
  double confidence = 0;
  std::string reason;
  std::string family;
  bool provisional = false;
  std::optional<RunId> run;
};

std::vector<StoredName> names_of_target(const Database& database, TargetId target);
// A scheme's recovered names, but for the provisional ones.
std::vector<StoredName> recovered_names(const Database& database, SchemeId scheme);
// The same from after an id. It leaves out the matches of a search of at most `sure_size` names,
// which needed no model.
std::vector<StoredName> recovered_names_after(const Database& database, SchemeId scheme,
                                              NameId name, double sure_size);
// A scheme's candidates, and its rejected and provisional names.
std::vector<StoredName> unsettled_names(const Database& database, SchemeId scheme);
// The highest id that a name had when a run began.
NameId names_before(const Database& database, RunId run);

struct RecoveredTotals {
  std::int64_t names = 0;
  double doubt = 0;  // What their confidences lack of 1, added up.
};
RecoveredTotals recovered_totals(const Database& database);

// Whether some names were recovered by a release that scored them less strictly.
bool needs_recheck(const Database& database);
void set_needs_recheck(Database& database, bool needed);

// Makes provisional names final as they are.
void confirm_provisional(Database& database);

}  // namespace unhash
