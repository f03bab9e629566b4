#pragma once

#include <functional>
#include <map>

#include "storage/facts.h"

namespace unhash {

// Works out the status and precedence of one key's facts, which must be in the order of time.
// docs/database.md gives the rules.
void derive_statuses(std::span<NameFact> facts, const Spelling& spelling);

// The fact that gives a name its status, however the name is spelled there.
const NameFact* deciding_fact(std::span<const NameFact> facts, const Spelling& spelling,
                              std::string_view name);

// What a score says of a name with this status.
Claim claim_for(Status status);

// Stores facts, and keeps the stored statuses equal to what the facts imply.
class FactRecorder {
 public:
  // Hears of each name that loses a status, and then of each that gains one.
  using Observer = std::function<void(const NameFact& fact, bool is_gain)>;

  FactRecorder(Database& database, std::optional<RunId> run, Observer observer = {});

  // Adds the facts in order, and derives the statuses of their keys and of `other_keys` again.
  void record(std::span<const NewFact> facts, std::vector<TargetId> other_keys = {});
  // Must follow in the same transaction, unless all the facts were scores.
  void finish() { writer_.finish(); }

 private:
  const Spelling& spelling_of(SchemeId scheme);
  void report(std::span<const NameFact> from, std::span<const NameFact> to,
              const Spelling& spelling, bool is_gain) const;

  Database& database_;
  std::optional<RunId> run_;
  Observer observer_;
  FactWriter writer_;
  std::map<SchemeId, Spelling> spellings_;
};

}  // namespace unhash
