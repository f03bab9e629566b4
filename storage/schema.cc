#include "storage/schema.h"

#include <fmt/core.h>

#include <vector>

#include "base/error.h"
#include "storage/sql.h"

namespace unhash {
namespace embedded {
std::string_view catalogue_sql();
std::string_view ledger_sql();
std::string_view rounds_sql();
}  // namespace embedded

namespace {

constexpr std::int64_t application_id = 0x554E4853;  // "UNHS"

// Step i takes a database from version i to version i + 1. A released step never changes.
std::vector<std::string> migrations() {
  return {std::string(embedded::catalogue_sql())
              .append(embedded::ledger_sql())
              .append(embedded::rounds_sql())};
}

std::int64_t ask(const Database& database, std::string_view sql) {
  return Statement(database, sql).single_integer().value_or(0);
}

}  // namespace

void prepare_schema(Database& database, Access access) {
  const auto refuse = [&](std::string_view cause) {
    throw StorageError(fmt::format("{}: {}", database.path().string(), cause));
  };
  const std::vector<std::string> steps = migrations();
  const std::int64_t version = ask(database, "PRAGMA user_version");
  if (ask(database, "PRAGMA application_id") != application_id) {
    const bool blank = version == 0 && ask(database, "SELECT count(*) FROM sqlite_schema") == 0;
    if (!blank) refuse("not an unhash database");
    if (access != Access::create) refuse("the database is empty; `unhash import` fills it");
    database.execute("PRAGMA journal_mode = WAL");
  }
  if (version < 0 || version > std::ssize(steps)) {
    refuse(fmt::format("written by a newer unhash (format {}; this one reads up to {})", version,
                       steps.size()));
  }
  if (version < std::ssize(steps) && access == Access::read) {
    refuse("in an older format; any command that writes to it, such as import, upgrades it");
  }
  for (std::int64_t from = version; from < std::ssize(steps); ++from) {
    Transaction transaction(database);
    database.execute(steps[from]);
    database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                 application_id, from + 1));
    transaction.commit();
  }
}

}  // namespace unhash
