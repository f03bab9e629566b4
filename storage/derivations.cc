#include "storage/derivations.h"

#include "storage/query.h"

namespace unhash {

void store_derivations(Database& database, std::span<const StoredDerivation> derivations) {
  Statement insert(database,
                   "INSERT OR REPLACE INTO derivations VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)");
  for (const auto& [target, name, file, position, mention, rule, is_certain] : derivations)
    insert.with(target, name, file, position, mention, rule, is_certain).run();
}

std::optional<StoredDerivation> find_derivation(const Database& database, TargetId target,
                                                std::string_view name) {
  return query_one<StoredDerivation>(
      database, "SELECT * FROM derivations WHERE target = ?1 AND name = ?2", target, name);
}

std::vector<std::string> resolved_mentions(const Database& database) {
  return query<std::string>(database, "SELECT DISTINCT mention FROM derivations ORDER BY mention");
}

std::vector<CertainName> certain_names(const Database& database, RunId run) {
  return query<CertainName>(database, R"(
    SELECT t.scheme, d.target, d.name, f.source
    FROM derivations d JOIN current_files f ON f.id = d.file JOIN targets t ON t.id = d.target
    WHERE is_certain AND EXISTS (SELECT 1 FROM target_names n WHERE n.target = d.target
                                   AND d.name = n.name AND status = 'recovered' AND run = ?1)
    ORDER BY t.scheme, f.source, d.target)",
                            run);
}

std::vector<FoundRule> found_rules(const Database& database) {
  return query<FoundRule>(database, R"(
    SELECT rule, count(*), min(name) FROM derivations d
    WHERE EXISTS (SELECT 1 FROM target_names n WHERE n.target = d.target AND d.name = n.name
                    AND status IN ('known', 'recovered'))
    GROUP BY rule ORDER BY count(*) DESC, rule)");
}

void replace_leads(Database& database, std::span<const UnresolvedGroup> groups,
                   std::span<const UnplacedFile> files) {
  change(database, "DELETE FROM unresolved_groups; DELETE FROM unplaced_files");
  Statement group(database, "INSERT INTO unresolved_groups VALUES (?1, ?2, ?3, ?4)");
  for (const auto& [file, description, size, example] : groups)
    group.with(file, description, size, example).run();
  Statement unplaced(database, "INSERT INTO unplaced_files VALUES (?1, ?2, ?3, ?4)");
  for (const auto& [target, start, name, file] : files)
    unplaced.with(target, start, name, file).run();
}

std::vector<UnresolvedGroup> unresolved_groups(const Database& database) {
  return query<UnresolvedGroup>(database, R"(
    SELECT * FROM unresolved_groups WHERE file IN (SELECT id FROM current_files)
    ORDER BY size DESC, description)");
}

std::vector<UnplacedFile> unplaced_files(const Database& database, std::optional<TargetId> target) {
  return query<UnplacedFile>(database, R"(
    SELECT * FROM unplaced_files u
    WHERE target BETWEEN coalesce(?1, 0) AND coalesce(?1, ?2)
      AND EXISTS (SELECT 1 FROM current_files WHERE id = u.file)
      AND NOT EXISTS (SELECT 1 FROM target_names
                      WHERE target = u.target AND status IN ('known', 'recovered'))
    ORDER BY start, name)",
                             target, Snapshot::all);
}

}  // namespace unhash
