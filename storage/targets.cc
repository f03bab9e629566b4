#include "storage/targets.h"

#include <numeric>

#include "storage/query.h"
#include "storage/rounds.h"

namespace unhash {

std::vector<Target> targets_by_key(const Database& database, SchemeId scheme, RunId since) {
  auto targets = query<Target>(
      database, "SELECT id, hash, hash_rest FROM targets WHERE scheme = ?1 AND since >= ?2", scheme,
      since);
  // Several ordered runs, one for each import, are what a merge sort is best at.
  std::ranges::stable_sort(targets, {}, &Target::key);
  return targets;
}

std::size_t add_targets(Database& database, SchemeId scheme, std::vector<Key> keys,
                        const Origin& origin) {
  // In order, the index grows at one place, and ids do not depend on the order of the input.
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  const RunId run = query_integer(database, "SELECT run FROM origins WHERE id = ?1", origin.id);
  const auto bind = [&](Statement& statement, std::span<const Key> some) -> Statement& {
    statement.with(run, scheme);
    for (const Key key : some) statement.and_with(key);
    return statement;
  };
  const TargetId newest = query_integer(database, "SELECT max(id) FROM keys");
  std::size_t added = 0;
  in_bulk<Key>(database, "INSERT OR IGNORE INTO keys (since, scheme, hash, hash_rest) VALUES {}",
               "(?1, ?2, ?, ?)", keys,
               [&](Statement& insert, auto some) { added += bind(insert, some).run(); });
  std::vector<TargetId> ids;
  if (added == keys.size()) {
    ids.resize(added);
    std::iota(ids.begin(), ids.end(), newest + 1);
  } else {
    std::vector<TargetId> returning;
    in_bulk<Key>(database, R"(
      SELECT id, since FROM (VALUES {}) CROSS JOIN keys
      ON (scheme, hash, hash_rest) = (column1, column2, column3))",
                 "(?2, ?, ?)", keys, [&](Statement& rows, auto some) {
                   for (bind(rows, some); rows.next();) {
                     ids.push_back(rows.integer(0));
                     if (rows.is_null(1)) returning.push_back(ids.back());
                   }
                 });
    added +=
        change(database, "UPDATE keys SET since = ?1 WHERE id IN (SELECT value FROM json_each(?2))",
               run, returning);
    if (!returning.empty()) treat_as_new_targets(database, std::ranges::min(returning));
  }
  cite(database, origin.id, "keys", std::move(ids));
  return added;
}

TargetId store_key(Database& database, SchemeId scheme, Key key) {
  return query_integer(database, R"(
    INSERT INTO keys (scheme, hash, hash_rest, since) VALUES (?1, ?2, ?3, NULL)
    ON CONFLICT DO UPDATE SET since = since RETURNING id)",
                       scheme, key);
}

void suggest_extensions(Database& database,
                        std::span<const std::pair<Key, std::string_view>> extensions) {
  Statement update(database, R"(
    UPDATE keys SET extension_hint = ?3
    WHERE scheme IN (SELECT id FROM schemes) AND hash = ?1 AND hash_rest = ?2
      AND extension_hint IS NULL)");
  for (const auto& [key, extension] : extensions) update.with(key, extension).run();
}

void set_extension_hint(Database& database, SchemeId scheme, Key key, std::string_view extension) {
  change(database, R"(
    UPDATE keys SET extension_hint = ?4
    WHERE hash = ?1 AND hash_rest = ?2 AND scheme = ?3 AND extension_hint IS NOT ?4)",
         key, scheme, or_null(extension));
}

std::vector<EntryRecord> archive_entries(const Database& database, std::string_view path) {
  return query<EntryRecord>(database, R"(
    SELECT scheme, hash, hash_rest, data_offset, stored_size, size, detail, fingerprint
    FROM archives a JOIN entries ON archive = a.id JOIN keys k ON k.id = target
    WHERE path = ?1 ORDER BY position)",
                            path);
}

void store_archive(Database& database, std::string_view path, std::string_view format,
                   std::span<const EntryRecord> entries, const Origin& origin) {
  ArchiveId table = query_integer(database, "SELECT id FROM archives WHERE path = ?1", path);
  // Contents that were not read this time are taken to be as they were.
  const auto is_as_stored = [](EntryRecord entry, const EntryRecord& stored) {
    if (!entry.fingerprint) entry.fingerprint = stored.fingerprint;
    return entry == stored;
  };
  if (table == 0 || !std::ranges::equal(entries, archive_entries(database, path), is_as_stored)) {
    change(database, "UPDATE archive_tables SET is_current = 0 WHERE id = ?1", table);
    table = query_integer(database, R"(
      INSERT INTO archive_tables (path, format, possible_schemes)
      VALUES (?1, ?2, (SELECT possible_schemes FROM archive_tables WHERE id = ?3)) RETURNING id)",
                          path, format, table);
    Statement write(database, R"(
      INSERT INTO table_entries
      VALUES (?1, ?2, (SELECT id FROM keys WHERE hash = ?3 AND hash_rest = ?4 AND scheme = ?5),
              ?6, ?7, ?8, ?9, ?10))");
    for (std::size_t position = 0;
         const auto& [scheme, key, offset, stored_size, size, detail, fingerprint] : entries)
      write
          .with(table, position++, key, scheme, offset, stored_size, size, or_null(detail),
                fingerprint)
          .run();
  }
  cite(database, origin.id, "archive_tables", {table});
}

}  // namespace unhash
