#include "storage/schemes.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "storage/query.h"

namespace unhash {
namespace {

std::vector<StoredScheme> read_schemes(const Database& database, bool all) {
  std::vector<StoredScheme> schemes;
  Statement rows(database,
                 "SELECT id, description, name FROM schemes WHERE stands OR ?1 ORDER BY id");
  for (rows.with(all); rows.next();) {
    Scheme scheme = parse_scheme(rows.text(1), database.path().string());
    scheme.name = rows.text(2);
    // A later release may know more of a built-in scheme's names than the one that stored it.
    const auto built_in = std::ranges::find(built_in_schemes(), scheme.name, &Scheme::name);
    if (built_in != built_in_schemes().end() && built_in->hashes_like(scheme) &&
        built_in->summary == scheme.summary)
      scheme.hints = built_in->hints;
    schemes.push_back({rows.integer(0), std::move(scheme)});
  }
  return schemes;
}

}  // namespace

std::vector<StoredScheme> stored_schemes(const Database& database) {
  return read_schemes(database, false);
}

std::vector<StoredScheme> every_scheme(const Database& database) {
  return read_schemes(database, true);
}

StoredScheme stored_scheme(const Database& database, std::string_view name_or_file) {
  const std::string name =
      name_or_file.ends_with(".toml") ? load_scheme(name_or_file).name : std::string(name_or_file);
  std::string others;
  for (const StoredScheme& stored : stored_schemes(database)) {
    if (to_lower(stored.scheme.name) == to_lower(name)) return stored;
    others += (others.empty() ? ", only of " : ", ") + stored.scheme.name;
  }
  throw UsageError(
      fmt::format("{} has no targets of scheme '{}'{}", database.path().string(), name, others));
}

SchemeId store_scheme(Database& database, const Scheme& scheme, bool in_use) {
  const auto stored = query_one<std::string>(
      database, "SELECT description FROM schemes WHERE name = ?1", scheme.name);
  // A scheme that was imported by mistake, and undone, gives its name up.
  if (stored && !parse_scheme(*stored, database.path().string()).hashes_like(scheme) &&
      change(database, "UPDATE schemes SET name = name || '-' || id WHERE name = ?1 AND NOT stands",
             scheme.name) == 0) {
    throw InputError(
        fmt::format("{} holds a scheme named '{}' that hashes differently; give the new one "
                    "another name",
                    database.path().string(), scheme.name));
  }
  return query_integer(database, R"(
    INSERT INTO schemes (name, hex_digits, description, rest_digits, stands)
    VALUES (?1, ?2, ?3, ?4, ?5)
    ON CONFLICT DO UPDATE SET rest_digits = ?4, stands = stands OR ?5 RETURNING id)",
                       scheme.name, scheme.hex_digits(), scheme.toml,
                       (scheme.layout.rest_bits() + 3) / 4, in_use);
}

}  // namespace unhash
