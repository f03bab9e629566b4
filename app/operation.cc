#include "app/operation.h"

#include "base/file_system.h"
#include "storage/runs.h"

namespace unhash {

Operation::Operation(Database& database, const Caller& caller)
    : database_(database),
      caller_(caller),
      transaction_(database),
      run_(begin_run(database, caller.command)),
      names_(database, run_, caller.workers) {}

Origin Operation::origin(std::string source) {
  std::error_code absent;
  const bool is_file = std::filesystem::is_regular_file(source, absent);
  const std::string path = is_file ? real_path(source).string() : "";
  return store_origin(database_, run_, std::move(source), path);
}

NameChanges Operation::commit() {
  NameChanges changes = names_.finish();
  share_unchanged_origins(database_, run_);
  set_run_progress(database_, run_, clock_.seconds(), 1);
  end_run(database_, run_, caller_.cancellation.cancelled() ? "interrupted" : "complete");
  transaction_.commit();
  return changes;
}

NameChanges Operation::roll_back() {
  NameChanges changes = names_.finish();
  transaction_.roll_back();
  return changes;
}

}  // namespace unhash
