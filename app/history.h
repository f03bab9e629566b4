#pragma once

#include "app/operation.h"
#include "storage/runs.h"

// `undo`, `redo` and `forget`. With `dry_run` they only tell what they would do.
namespace unhash {

// What an undo, a redo or a forget did. A count is negative where there are fewer than before.
struct HistoryOutcome {
  std::optional<RunRecord> run;  // The run that was undone or redone.
  std::int64_t archives = 0;
  std::int64_t targets = 0;
  std::int64_t examples = 0;
  std::int64_t words = 0;
  NameChanges changes;
};

// Switches off the facts of a run, by default the last that stands. Throws InputError if it cannot
// be undone.
HistoryOutcome undo_run(Database& database, std::optional<RunId> run, bool dry_run,
                        const Caller& caller);
// Switches them on again, by default those of the run that was undone last.
HistoryOutcome redo_run(Database& database, std::optional<RunId> run, bool dry_run,
                        const Caller& caller);

// What to forget, as the user named it.
struct ForgetRequest {
  std::vector<std::string> sources;
  std::vector<std::string> archives;
  std::optional<std::string> scheme;
  bool undone = false;
  bool dry_run = false;
};

// Erases what came from there. Throws UsageError for a source that the database does not have.
HistoryOutcome forget(Database& database, const ForgetRequest& request, const Caller& caller);

}  // namespace unhash
