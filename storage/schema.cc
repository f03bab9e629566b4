#include "storage/schema.h"

#include <fmt/core.h>

#include <array>

#include "base/error.h"
#include "storage/query.h"

namespace unhash {
namespace embedded {
std::string_view schema_1();
std::string_view schema_2();
std::string_view schema_3();
std::string_view schema_4();
}  // namespace embedded

namespace {

constexpr std::int64_t application_id = 0x554E4853;  // "UNHS"

// Step i takes a database from version i to version i + 1. A released step never changes.
constexpr std::array steps = {embedded::schema_1, embedded::schema_2, embedded::schema_3,
                              embedded::schema_4};

}  // namespace

bool needs_migration(const Database& database, Access access) {
  const auto refuse = [&](std::string_view cause) {
    throw StorageError(fmt::format("{}: {}", database.path().string(), cause));
  };
  const std::int64_t version = query_integer(database, "PRAGMA user_version");
  if (query_integer(database, "PRAGMA application_id") != application_id) {
    const bool blank =
        version == 0 && query_integer(database, "SELECT count(*) FROM sqlite_schema") == 0;
    if (!blank) refuse("not an unhash database");
    if (access != Access::create) refuse("the database is empty; `unhash import` fills it");
    database.execute("PRAGMA journal_mode = WAL");
  }
  if (version < 0 || version > std::ssize(steps)) {
    refuse(fmt::format("written by a newer unhash (format {}; this one reads up to {})", version,
                       steps.size()));
  }
  return version < std::ssize(steps);
}

void migrate(Database& database) {
  Transaction transaction(database);
  for (auto from = query_integer(database, "PRAGMA user_version"); from < std::ssize(steps); ++from)
    database.execute(std::string(steps.at(from)()));
  database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                               application_id, steps.size()));
  transaction.commit();
}

}  // namespace unhash
