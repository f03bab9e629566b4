#include "storage/patches.h"

#include "storage/query.h"

namespace unhash {

std::vector<RunId> archive_imports(const Database& database) {
  // A run that found a file unchanged cites the origin that read it before.
  return query<RunId>(database, R"(
    SELECT id FROM runs WHERE undone_by IS NULL AND id IN (
      SELECT run FROM table_readings
      UNION SELECT run FROM citations JOIN origins ON id = origin
      WHERE kind = 'origins' AND EXISTS (
        SELECT 1 FROM citations read WHERE read.origin BETWEEN citations.first AND citations.last
                                       AND read.kind = 'archive_tables'))
    ORDER BY id)");
}

std::vector<PatchedEntry> patched_entries(const Database& database, RunId run, RunId other) {
  return query<PatchedEntry>(database, R"(
    WITH own AS MATERIALIZED (SELECT max(archive) AS id FROM table_readings WHERE run <= ?1 GROUP BY path),
         other AS MATERIALIZED (SELECT max(archive) AS id FROM table_readings WHERE run <= ?2 GROUP BY path),
         differing AS (SELECT id FROM own WHERE id NOT IN other
                       UNION SELECT id FROM other WHERE id NOT IN own)
    SELECT target, path, stored_size, size, fingerprint
    FROM table_entries JOIN archive_tables a ON a.id = archive
    WHERE +archive IN own AND target IN (SELECT target FROM table_entries WHERE archive IN differing)
    ORDER BY target, path)",
                             run, other);
}

}  // namespace unhash
