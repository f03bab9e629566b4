#pragma once

#include <map>

#include "storage/names.h"
#include "storage/origins.h"
#include "storage/sql.h"

// The rows of name_facts. Only names/ writes them.
namespace unhash {

// What a fact says of a name. A source gives it, a person accepts or rejects it, and the last three
// are scores. A dropped name is one that scoring no longer finds worth keeping.
enum class Claim : std::uint8_t { given, accepted, rejected, recovered, candidate, dropped };

constexpr std::array<std::string_view, 6> claim_names = {"given",     "accepted",  "rejected",
                                                         "recovered", "candidate", "dropped"};
constexpr const auto& words_for(Claim) {
  return claim_names;
}
constexpr bool is_score(Claim claim) {
  return claim >= Claim::recovered;
}

// As much of a fact as a status depends on, with the derived columns.
struct NameFact {
  NameId id = 0;
  std::string name;
  Claim claim = Claim::given;
  bool stands = true;
  std::optional<Status> status;  // None unless this is the fact that decides it.
  std::int64_t precedence = 0;
  std::optional<RunId> run;
  std::optional<RunId> scored_by;
  OriginId origin = 0;
};

struct KeyState {
  SchemeId scheme = 0;
  bool is_target = true;
};

// Reads the facts of keys that are asked for in rising order. Most keys have none, and one query
// tells so for all up to the next that has.
class FactCursor {
 public:
  explicit FactCursor(const Database& database);
  // The oldest come first.
  std::vector<NameFact> facts_of(TargetId key);
  KeyState state_of(TargetId key);

 private:
  Statement facts_;
  Statement key_;
  TargetId next_with_facts_ = 0;
};

// A fact that has yet to be stored. The name's id is that of the row which it replaces, if any.
struct NewFact {
  Claim claim = Claim::given;
  StoredName name;
};

class FactWriter {
 public:
  FactWriter(Database& database, std::optional<RunId> run);

  // `derived` has its status and precedence. A match with no origin gets one in this run.
  void add(const NewFact& fact, const NameFact& derived);
  void set_derived(const NameFact& fact);
  void remove(NameId id);
  // Has each origin cite the facts that were added for it.
  void finish();

 private:
  Database& database_;
  std::optional<RunId> run_;
  Statement add_;
  Statement set_derived_;
  Statement remove_;
  std::map<std::string, OriginId> origins_;
  std::map<OriginId, std::vector<NameId>> added_;
};

// Stores names as known, several times faster than FactWriter would. Their targets must differ and
// have no facts. Returns their ids.
std::vector<NameId> store_first_names(Database& database, RunId run, std::string_view strategy,
                                      const Origin& origin, std::span<const NamedTarget> names);

// The keys that have become targets in a run, and had facts before.
std::vector<TargetId> returning_targets(const Database& database, RunId run);

// Deletes the scores that were replaced before the last few searches began. Each search scores the
// candidates again, so those would pile up night after night.
void prune_old_scores(Database& database);

}  // namespace unhash
