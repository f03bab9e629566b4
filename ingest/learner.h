#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "ingest/lists/name_column.h"
#include "ingest/matcher.h"
#include "storage/database.h"

// Turns given names into known names and examples, for `import` and `learn` alike.
namespace unhash {

struct Learned {
  std::size_t names = 0;       // That were given.
  std::size_t matched = 0;     // Of those.
  std::size_t known = 0;       // Names that are known now and were not before.
  std::size_t examples = 0;    // That are new.
  std::size_t overridden = 0;  // Recovered names that a known one has made candidates.
  std::map<std::string, std::size_t> matches_by_scheme;
  std::vector<std::string> warnings;
};

// Stores each name that matches a target as known, and the others as examples.
void learn_names(Database& database, const Matcher& matcher, GivenNames given, Learned& learned);

// Tries all the names given so far against the targets whose id is above `after`.
void retry_given_names(Database& database, TargetId after, Learned& learned);

// Uses the names given so far on the archives that do not tell their own scheme. Returns whether
// any of them changed scheme.
bool settle_schemes(Database& database, Learned& learned);

}  // namespace unhash
