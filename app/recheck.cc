#include "app/recheck.h"

#include <fmt/core.h>

#include "base/text.h"
#include "base/units.h"
#include "names/recheck.h"
#include "names/thresholds.h"
#include "reports/query/wording.h"
#include "storage/rounds.h"

namespace unhash {

std::vector<StoredName> recheck(Database& database, const Caller& caller) {
  Operation operation(database, caller);
  std::vector<StoredName> demoted =
      recheck_names(database, operation.run(), recovered_from, caller.workers, caller.cancellation);
  set_needs_recheck(database, false);
  if (!demoted.empty()) {
    // The true names of their targets are likeliest to be near the others.
    RecoveryState state = load_recovery(database);
    state.expanded = {0, 0};
    save_recovery(database, state);
  }
  operation.commit();
  return demoted;
}

std::string describe_demoted(std::span<const StoredName> names, std::size_t most_shown) {
  std::string text;
  for (const StoredName& name : names.first(std::min(names.size(), most_shown)))
    text +=
        fmt::format("{}  ({})\n", printable(name.match.name), format_confidence(name.confidence));
  if (names.size() > most_shown)
    text += "and " + format_count(names.size() - most_shown) + " more\n";
  return text + fmt::format("Recheck: {} went from recovered to candidate.",
                            counted(names.size(), "name"));
}

}  // namespace unhash
