#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "hash/deduction.h"
#include "reports/query/first_names.h"
#include "storage/derivations.h"
#include "storage/lookup.h"

namespace unhash {

// What is known of a target's name before any name is found.
struct TargetClues {
  std::string extension;  // From the hashes, or else from the member's first bytes.
  bool extension_is_certain = false;
  std::vector<Placement> placements;
  std::optional<UnplacedFile> unplaced;
};

// A target, seen from one of its names.
struct Answer {
  const Scheme* scheme = nullptr;
  TargetRecord target;
  std::optional<NameRecord> name;  // None when the answer is the unnamed target itself.
  std::vector<NameRecord> rivals;  // The target's other names.
  TargetClues clues;               // Only for an unnamed target.

  std::string hash() const { return scheme->format(target.key); }
  // Wwise's tools and lists write its ids in decimal.
  std::optional<std::string> decimal_id() const {
    return scheme->name.starts_with("wwise") ? std::optional(std::to_string(target.key.hash))
                                             : std::nullopt;
  }
  std::string_view status() const { return name ? to_string(name->status) : "unnamed"; }
};

// A database as reports see it: its rows, its schemes, and what follows from the two.
class Catalogue {
 public:
  explicit Catalogue(const Database& database);

  // Catches up with other connections' changes. Call it at the start of each ReadTransaction.
  void refresh();

  const Database& database() const { return database_; }
  Lookup& lookup() { return lookup_; }
  const std::vector<StoredScheme>& schemes() const { return schemes_; }
  const Scheme& scheme(SchemeId id) const;
  std::vector<NameId> first_names() { return first_names_.ids(lookup_); }

  // Throws InputError if there is no such target.
  TargetRecord target(TargetId id);
  TargetClues clues(const TargetRecord& target);
  // Without a name, it is about the target's best believed name, if it has one.
  Answer answer(TargetId id, std::optional<NameId> name = {});

 private:
  const Deducer& deducer(SchemeId id);

  const Database& database_;
  Lookup lookup_;
  std::optional<std::int64_t> version_;
  std::vector<StoredScheme> schemes_;
  FirstNames first_names_;
  std::optional<std::map<TargetId, std::string>> listed_folders_;  // Read on demand.
  std::map<SchemeId, Deducer> deducers_;  // Made on demand, since each reads every name.
};

}  // namespace unhash
