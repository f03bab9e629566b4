#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "storage/database.h"
#include "storage/records.h"

// An origin is a run with one of its inputs. It cites the facts that it gives, and a fact stands
// while any origin that cites it does.
namespace unhash {

struct Origin {
  std::string source;  // The file as it was typed, or the pattern. Empty for a person's verdict.
  OriginId id = 0;

  auto operator<=>(const Origin&) const = default;
};

// The same run and source always give the same origin. `path` is where the file lies, if it is one.
Origin store_origin(Database& database, RunId run, std::string source, std::string_view path = "");

struct StoredOrigin {
  Origin origin;
  std::string path;
};
// The origins that have a source, even if they are undone.
std::vector<StoredOrigin> stored_origins(const Database& database);

// Notes that an origin gives these rows of `table`.
void cite(Database& database, OriginId origin, std::string_view table,
          std::vector<std::int64_t> ids);
void uncite(Database& database, std::span<const OriginId> origins, std::string_view table,
            std::vector<std::int64_t> ids);

// Where a run has read a file that gave just what it gave before, the run cites the earlier origin
// and drops its own. A folder that is imported every night then takes no more room.
void share_unchanged_origins(Database& database, RunId run);

// Fills the temporary table `citers`, which gives each stretch of ids its first origin that stands,
// or else its first, or else NULL.
void find_first_citers(Database& database);

}  // namespace unhash
