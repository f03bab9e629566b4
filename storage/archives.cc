#include "storage/archives.h"

#include <set>

#include "base/text.h"
#include "storage/sql.h"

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

std::size_t count_named(const Database& database, std::string_view path) {
  Statement count(database, R"(
    SELECT count(DISTINCT target)
    FROM archives a JOIN entries ON archive = a.id JOIN target_names USING (target)
    WHERE path = ?1 AND status IN ('known', 'recovered'))");
  return count.with(path).single_integer().value_or(0);
}

void move_archive(Database& database, std::string_view from, std::string_view to) {
  Statement(database, "UPDATE archives SET path = ?2 WHERE path = ?1").with(from, to).run();
}

void set_possible_schemes(Database& database, std::string_view path,
                          std::span<const std::string_view> schemes) {
  std::string names;
  for (const std::string_view name : schemes) names.append(names.empty() ? "" : " ").append(name);
  Statement update(database, R"(
    UPDATE archives SET possible_schemes = ?2 WHERE path = ?1 AND possible_schemes IS NOT ?2)");
  update.with(path, or_null(names)).run();
}

std::vector<TargetId> change_archive_scheme(Database& database, std::string_view path,
                                            SchemeId scheme) {
  Statement(database, R"(
    CREATE TEMP TABLE mistaken AS SELECT DISTINCT t.*
    FROM archives a JOIN entries e ON e.archive = a.id JOIN targets t ON t.id = e.target
    WHERE a.path = ?1)")
      .with(path)
      .run();
  Statement(database, R"(
    INSERT OR IGNORE INTO targets (scheme, hash, hash_rest, extension_hint, origin)
    SELECT ?1, hash, hash_rest, extension_hint, origin FROM mistaken ORDER BY hash)")
      .with(scheme)
      .run();
  Statement(database, R"(
    UPDATE entries SET target = (
      SELECT new.id FROM targets old JOIN targets new USING (hash, hash_rest)
      WHERE old.id = entries.target AND new.scheme = ?2)
    WHERE archive = (SELECT id FROM archives WHERE path = ?1))")
      .with(path, scheme)
      .run();
  std::vector<TargetId> unused;
  for (Statement rows(database, R"(
         SELECT id FROM mistaken WHERE NOT EXISTS (SELECT 1 FROM entries WHERE target = mistaken.id)
         ORDER BY id)");
       rows.next();) {
    unused.push_back(rows.integer(0));
  }
  database.execute("DROP TABLE mistaken");
  return unused;
}

void drop_targets(Database& database, std::span<const TargetId> targets) {
  Statement drop(database, "DELETE FROM targets WHERE id = ?1 RETURNING scheme");
  std::set<SchemeId> schemes;
  for (const TargetId target : targets)
    schemes.insert(drop.with(target).single_integer().value_or(0));
  database.execute(R"(
    DELETE FROM pending_matches WHERE target > 0 AND target NOT IN (SELECT id FROM targets);
    DELETE FROM former_names WHERE target NOT IN (SELECT id FROM targets))");
  Statement drop_scheme(
      database,
      "DELETE FROM schemes WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM targets WHERE scheme = ?1)");
  for (const SchemeId scheme : schemes) drop_scheme.with(scheme).run();
}

}  // namespace unhash
