#include "storage/browsing.h"

#include "storage/query.h"

namespace unhash {

std::string revision_of_names(const Database& database) {
  // A search adds facts as it goes, and any other change comes with the end of a run.
  return query_one<std::string>(database, R"(
    SELECT printf('%d.%d.%d', (SELECT max(id) FROM name_facts), (SELECT max(id) FROM keys),
                  (SELECT count(outcome) FROM runs)))")
      .value_or("");
}

std::vector<NamingStep> naming_steps(const Database& database) {
  return query<NamingStep>(database, R"(
    SELECT coalesce(before + max(0, min(unixepoch(time) - unixepoch(started), seconds)), 0), names
    FROM (SELECT run, time, count(*) AS names FROM target_names
          WHERE status IN ('known', 'recovered') AND precedence = 0 GROUP BY run, time)
    LEFT JOIN (SELECT id, started, seconds, total(seconds) OVER (ORDER BY id) - seconds AS before
               FROM runs) ON id = run
    ORDER BY 1)");
}

double seconds_of_all_runs(const Database& database) {
  return query_one<double>(database, "SELECT total(seconds) FROM runs").value_or(0);
}

std::optional<std::string> what_run_read(const Database& database, RunId run) {
  return query_one<std::string>(database, R"(
    SELECT iif(kind = 'archive_tables', 'archives', 'files')
    FROM origins o CROSS JOIN citations c ON c.origin = o.id
    WHERE o.run = ?1 AND kind IN ('archive_tables', 'read_files'))",
                                run);
}

std::vector<std::string> names_judged_by(const Database& database, RunId run) {
  return query<std::string>(database, R"(
    SELECT n.name FROM origins o
    CROSS JOIN citations c ON c.origin = o.id AND c.kind = 'name_facts'
    CROSS JOIN name_facts n ON n.id BETWEEN c.first AND min(c.last, c.first + 3)
    WHERE o.run = ?1 AND o.source = '' AND n.claim IN ('accepted', 'rejected') LIMIT 4)",
                            run);
}

std::vector<Key> keys_of_targets(const Database& database, std::span<const TargetId> targets) {
  std::vector<Key> keys = query<Key>(
      database, "SELECT hash, hash_rest FROM json_each(?1) CROSS JOIN keys k ON k.id = value",
      targets);
  std::ranges::sort(keys);
  return keys;
}

std::vector<NearbyEntry> nearby_entries(const Database& database, TargetId target) {
  return query<NearbyEntry>(database, R"(
    SELECT e.position - own.position, e.target
    FROM (SELECT archive, position FROM entries WHERE target = ?1 ORDER BY 1, 2 LIMIT 1) own
    CROSS JOIN entries e
      ON e.archive = own.archive AND e.position BETWEEN own.position - 3 AND own.position + 3
    WHERE e.target != ?1 ORDER BY 1)",
                            target);
}

std::optional<Referrer> referrer_with_key(const Database& database, Key key) {
  Statement row(database, R"(
    SELECT file, position FROM referrers r
    WHERE hash = ?1 AND hash_rest = ?2 AND EXISTS (SELECT 1 FROM current_files WHERE id = r.file))");
  if (!row.with(key).next()) return std::nullopt;
  return find_referrer(database, row.integer(0), row.integer(1));
}

std::optional<Key> key_of_referrer(const Database& database, FileId file, std::int64_t position) {
  return query_one<Key>(
      database,
      "SELECT hash, hash_rest FROM referrers WHERE file = ?1 AND position = ?2 AND hash NOT NULL",
      file, position);
}

std::vector<StoredDerivation> derivations_from(const Database& database, FileId file,
                                               std::int64_t position) {
  return query<StoredDerivation>(database, R"(
    SELECT * FROM derivations d
    WHERE file = ?1 AND position = ?2
      AND EXISTS (SELECT 1 FROM target_names n WHERE n.target = d.target AND d.name = n.name
                    AND status IN ('known', 'recovered'))
    LIMIT 1000)",
                                 file, position);
}

std::optional<TargetId> target_derived_from(const Database& database, std::string_view mention) {
  return query_one<TargetId>(database, R"(
    SELECT d.target FROM derivations d CROSS JOIN target_names n ON n.target = d.target
    WHERE mention = ?1 AND d.name = n.name AND status IN ('known', 'recovered'))",
                             mention);
}

}  // namespace unhash
