#include "storage/archives.h"

#include <fmt/core.h>

#include "base/text.h"
#include "storage/origins.h"
#include "storage/query.h"

namespace unhash {
namespace {

// Every archive that has entries, with the scheme of its first.
constexpr std::string_view archives_with_scheme = R"(
  archives a JOIN entries e ON e.archive = a.id
    AND e.position = (SELECT min(position) FROM entries WHERE archive = a.id)
  JOIN targets t ON t.id = e.target JOIN schemes s ON s.id = t.scheme)";

std::string select_archives(std::string_view columns, std::string_view rest) {
  return std::string("SELECT ")
      .append(columns)
      .append(" FROM")
      .append(archives_with_scheme)
      .append(rest);
}

// The targets that have the keys of archive ?1 under scheme ?2.
constexpr std::string_view targets_under_scheme = R"(
  SELECT DISTINCT t.id
  FROM archives a JOIN entries e ON e.archive = a.id JOIN keys k ON k.id = e.target
  JOIN schemes s ON s.name = ?2
  JOIN targets t ON t.scheme = s.id AND t.hash = k.hash AND t.hash_rest = k.hash_rest
  WHERE a.path = ?1)";

}  // namespace

std::vector<UnsettledArchive> unsettled_archives(const Database& database) {
  std::vector<UnsettledArchive> archives;
  Statement rows(database, select_archives("a.id, a.path, s.name, a.possible_schemes",
                                           " WHERE a.possible_schemes IS NOT NULL ORDER BY a.id"));
  Statement hashes(database,
                   "SELECT t.hash FROM entries JOIN targets t ON t.id = target WHERE archive = ?1");
  while (rows.next()) {
    UnsettledArchive archive = {std::string(rows.text(1)), std::string(rows.text(2))};
    for (const auto name : split(rows.text(3), ' ')) archive.possible_schemes.emplace_back(name);
    for (hashes.with(rows.integer(0)); hashes.next();) {
      archive.keys.push_back({static_cast<std::uint64_t>(hashes.integer(0))});
    }
    archives.push_back(std::move(archive));
  }
  return archives;
}

std::vector<std::string> schemes_of_settled_archives(const Database& database) {
  std::vector<std::string> names;
  Statement rows(database, select_archives("DISTINCT s.name", " WHERE a.possible_schemes IS NULL"));
  while (rows.next()) names.emplace_back(rows.text(0));
  return names;
}

std::optional<std::string> archive_scheme(const Database& database, std::string_view path) {
  Statement row(database, select_archives("s.name", " WHERE a.path = ?1"));
  if (!row.with(path).next()) return std::nullopt;
  return std::string(row.text(0));
}

TrustedCount count_trusted(const Database& database, std::string_view path,
                           std::string_view scheme) {
  const std::string sql = fmt::format(R"(
    SELECT total(status = 'known'), total(status = 'recovered' AND NOT provisional)
    FROM target_names WHERE target IN ({}))",
                                      targets_under_scheme);
  return query<TrustedCount>(database, sql, path, scheme).front();
}

void move_archive(Database& database, std::string_view from, std::string_view to) {
  change(database, R"(
    UPDATE archive_tables SET path = ?2 WHERE path = ?1;
    UPDATE origins SET path = ?2 WHERE path = ?1)",
         from, to);
}

void set_possible_schemes(Database& database, std::string_view path,
                          std::span<const std::string_view> schemes) {
  std::string names;
  for (const std::string_view name : schemes) names.append(names.empty() ? "" : " ").append(name);
  change(database, "UPDATE archive_tables SET possible_schemes = ?2 WHERE path = ?1 AND is_current",
         path, or_null(names));
}

void add_archive_keys(Database& database, std::string_view path, SchemeId scheme) {
  const ArchiveId table = query_integer(database, "SELECT id FROM archives WHERE path = ?1", path);
  const std::vector<TargetId> keys = query<TargetId>(database, R"(
    INSERT INTO keys (scheme, hash, hash_rest, extension_hint, since)
    SELECT ?2, hash, hash_rest, extension_hint, (SELECT max(id) FROM runs) FROM keys
    WHERE id IN (SELECT target FROM entries WHERE archive = ?1) ORDER BY hash
    ON CONFLICT DO UPDATE SET since = coalesce(since, excluded.since),
                              extension_hint = coalesce(extension_hint, excluded.extension_hint)
    RETURNING id)",
                                                     table, scheme);
  for (const OriginId origin : query<OriginId>(database, R"(
         SELECT origin FROM citations WHERE kind = 'archive_tables' AND ?1 BETWEEN first AND last)",
                                               table))
    cite(database, origin, "keys", keys);
}

std::vector<TargetId> change_archive_scheme(Database& database, std::string_view path,
                                            SchemeId scheme) {
  const ArchiveId table = query_integer(database, "SELECT id FROM archives WHERE path = ?1", path);
  const auto mistaken =
      query<TargetId>(database, "SELECT DISTINCT target FROM entries WHERE archive = ?1", table);
  add_archive_keys(database, path, scheme);
  change(database, R"(
    UPDATE table_entries SET target = (
      SELECT new.id FROM keys old JOIN keys new USING (hash, hash_rest)
      WHERE old.id = table_entries.target AND new.scheme = ?2)
    WHERE archive = ?1 AND target IN (SELECT id FROM targets))",
         table, scheme);
  return query<TargetId>(database, R"(
    SELECT value FROM json_each(?1) WHERE NOT EXISTS (SELECT 1 FROM entries WHERE target = value))",
                         mistaken);
}

std::vector<TargetId> spare_targets(const Database& database, const UnsettledArchive& archive) {
  const std::string sql = fmt::format(
      "{} AND NOT EXISTS (SELECT 1 FROM entries WHERE target = t.id)", targets_under_scheme);
  std::vector<TargetId> spare;
  for (const std::string& scheme : archive.possible_schemes)
    std::ranges::copy(query<TargetId>(database, sql, archive.path, scheme),
                      std::back_inserter(spare));
  return spare;
}

}  // namespace unhash
