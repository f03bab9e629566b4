#pragma once

#include <string>

#include "app/caller.h"
#include "base/awake.h"
#include "names/update.h"
#include "storage/database.h"

namespace unhash {

// The transaction of an operation that is all or nothing, with its row in the history of runs.
class Operation {
 public:
  Operation(Database& database, const Caller& caller);

  Database& database() { return database_; }
  const Caller& caller() const { return caller_; }
  RunId run() const { return run_; }
  NameUpdate& names() { return names_; }
  // For the rows that one input gives.
  Origin origin(std::string source);

  // Finishes the changes to names first. The run is kept even if it changed nothing, so that
  // `undo` takes the command that was typed last.
  NameChanges commit();
  // Finishes them too, to tell what the operation would do, and keeps nothing.
  NameChanges roll_back();

 private:
  Database& database_;
  const Caller& caller_;
  StayAwake awake_;
  Stopwatch clock_;
  Transaction transaction_;
  RunId run_;
  NameUpdate names_;
};

}  // namespace unhash
