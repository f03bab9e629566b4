#pragma once

#include "storage/origins.h"

// Switches the facts of runs off and on, and erases them. Each change must be followed by
// `work_out_what_stands`, and that by deriving the statuses of the keys that it returns.
namespace unhash {

// The last run that stands, where a redo counts as the run that it brought back.
std::optional<RunId> run_to_undo(const Database& database);
// The run that was undone last.
std::optional<RunId> run_to_redo(const Database& database);
// Whether no later run stands, and no earlier one has been undone or redone since.
bool nothing_since(const Database& database, RunId run);

// Undoes `subject`, or redoes it if it is undone, as the work of run `by`.
void switch_run(Database& database, RunId subject, RunId by);

// What is to be erased.
struct Erasure {
  std::vector<OriginId> origins;
  std::vector<std::string> archives;  // By path.
  std::optional<SchemeId> scheme;
  bool undone = false;  // All that no run which stands has said.
};
// Takes the citations of those facts away. `erase_uncited` then deletes them.
void withdraw(Database& database, Erasure erasure, RunId by);
// The same for keys that were never targets of the game.
void withdraw_keys(Database& database, std::vector<TargetId> keys);

// Returns the keys that have become targets or ceased to be, or whose facts have. With
// `try_examples_again`, those that had become known names count as examples once more.
std::vector<TargetId> work_out_what_stands(Database& database, RunId run, bool try_examples_again);

// A key is kept for as long as it has a verdict or a given name.
void erase_uncited(Database& database);

// What stands, besides names. The lists are sorted.
struct Holdings {
  std::int64_t archives = 0;
  std::int64_t targets = 0;
  std::vector<std::string> examples;
  std::vector<std::string> words;
};
Holdings holdings(const Database& database);

}  // namespace unhash
