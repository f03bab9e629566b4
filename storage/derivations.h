#pragma once

#include "storage/mentions.h"

// What resolving mentions has found out, besides names. schema/4_mentions.sql explains the fields.
namespace unhash {

struct StoredDerivation {
  TargetId target = 0;
  std::string name;  // As it is displayed.
  FileId file = 0;
  std::int64_t position = 0;
  std::string mention;
  std::string rule;
  bool is_certain = false;
};

void store_derivations(Database& database, std::span<const StoredDerivation> derivations);
std::optional<StoredDerivation> find_derivation(const Database& database, TargetId target,
                                                std::string_view name);

// The mentions that names were derived from, as they were written.
std::vector<std::string> resolved_mentions(const Database& database);

// A recovered name that chance cannot explain, with the file that mentions it.
struct CertainName {
  SchemeId scheme = 0;
  NamedTarget named;
  std::string source;
};
// Those that one run recovered.
std::vector<CertainName> certain_names(const Database& database, RunId run);

struct FoundRule {
  std::string rule;
  std::int64_t names = 0;
  std::string example;
};
// The rules of the known and recovered names, from the one that gave the most.
std::vector<FoundRule> found_rules(const Database& database);

struct UnresolvedGroup {
  FileId file = 0;
  std::string description;
  std::int64_t size = 0;
  std::string example;
};

struct UnplacedFile {
  TargetId target = 0;
  std::string start;
  std::string name;
  FileId file = 0;
};

// Both take the place of all that there were.
void replace_leads(Database& database, std::span<const UnresolvedGroup> groups,
                   std::span<const UnplacedFile> files);
// From the largest.
std::vector<UnresolvedGroup> unresolved_groups(const Database& database);
// Those that still have no name, of one target or else of all, by start.
std::vector<UnplacedFile> unplaced_files(const Database& database,
                                         std::optional<TargetId> target = {});

}  // namespace unhash
