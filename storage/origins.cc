#include "storage/origins.h"

#include <fmt/core.h>

#include "storage/query.h"

namespace unhash {
namespace {

struct Citation {
  std::int64_t first = 0;
  std::int64_t last = 0;
  OriginId origin = 0;
};

// Removes an origin's citations of a table, and adds their ids to `ids`.
void take_citations(Database& database, OriginId origin, std::string_view table,
                    std::vector<std::int64_t>& ids) {
  for (const Citation& citation : query<Citation>(
           database, "DELETE FROM citations WHERE origin = ?1 AND kind = ?2 RETURNING first, last",
           origin, table)) {
    for (std::int64_t id = citation.first; id <= citation.last; ++id) ids.push_back(id);
  }
}

}  // namespace

Origin store_origin(Database& database, RunId run, std::string source, std::string_view path) {
  const OriginId id = query_integer(database, R"(
    INSERT INTO origins (run, source, path) VALUES (?1, ?2, ?3)
    ON CONFLICT DO UPDATE SET path = coalesce(path, ?3) RETURNING id)",
                                    run, source, or_null(path));
  return {std::move(source), id};
}

std::vector<StoredOrigin> stored_origins(const Database& database) {
  return query<StoredOrigin>(database, "SELECT source, id, path FROM origins WHERE source != ''");
}

void cite(Database& database, OriginId origin, std::string_view table,
          std::vector<std::int64_t> ids) {
  if (ids.empty()) return;
  take_citations(database, origin, table, ids);
  if (!std::ranges::is_sorted(ids)) std::ranges::sort(ids);
  Statement insert(database, "INSERT INTO citations VALUES (?1, ?2, ?3, ?4)");
  for (std::size_t first = 0, last = 0; first < ids.size(); first = ++last) {
    while (last + 1 < ids.size() && ids[last + 1] <= ids[last] + 1) ++last;
    insert.with(origin, table, ids[first], ids[last]).run();
  }
}

void uncite(Database& database, std::span<const OriginId> origins, std::string_view table,
            std::vector<std::int64_t> ids) {
  std::ranges::sort(ids);
  for (const OriginId origin : origins) {
    std::vector<std::int64_t> kept;
    take_citations(database, origin, table, kept);
    std::erase_if(kept, [&](std::int64_t id) { return std::ranges::binary_search(ids, id); });
    cite(database, origin, table, std::move(kept));
  }
}

void share_unchanged_origins(Database& database, RunId run) {
  struct Pair {
    OriginId own = 0;
    OriginId earlier = 0;
  };
  std::vector<OriginId> shared;
  for (const auto& [own, earlier] : query<Pair>(database, R"(
    SELECT own.id, earlier.id FROM origins own CROSS JOIN origins earlier ON earlier.id = (
      SELECT max(id) FROM origins WHERE source = own.source AND path IS own.path AND run < ?1)
    WHERE own.run = ?1 AND own.source != '' AND earlier.stands
      AND NOT EXISTS (SELECT 1 FROM citations WHERE origin IN (own.id, earlier.id)
                      GROUP BY kind, first, last HAVING count(*) = 1)
      AND own.id NOT IN (SELECT origin FROM name_facts WHERE origin NOT NULL
                           AND id > (SELECT names_before FROM runs WHERE id = ?1)))",
                                                run)) {
    change(database, "DELETE FROM origins WHERE id = ?1", own);
    shared.push_back(earlier);
  }
  if (!shared.empty()) cite(database, store_origin(database, run, "").id, "origins", shared);
}

void find_first_citers(Database& database) {
  change(database, R"(
    CREATE TEMP TABLE IF NOT EXISTS citers (kind, first INTEGER, last INTEGER, origin INTEGER);
    DELETE FROM citers)");
  Statement insert(database, "INSERT INTO citers VALUES (?1, ?2, ?3, nullif(?4, 0))");
  for (const std::string_view table : {"keys", "name_facts", "given_texts", "archive_tables"}) {
    std::vector<OriginId> citers(
        1 + query_integer(database, fmt::format("SELECT max(id) FROM {}", table)));
    // The origin that counts comes last, and so overwrites the others.
    for (const auto& [first, last, origin] : query<Citation>(database, R"(
      SELECT first, min(last, ?2), origin FROM citations JOIN origins ON id = origin
      WHERE kind = ?1 AND first <= ?2 ORDER BY stands, origin DESC)",
                                                             table, citers.size() - 1))
      std::fill(citers.begin() + first, citers.begin() + last + 1, origin);
    for (std::size_t first = 1, last = 1; first < citers.size(); first = ++last) {
      while (last + 1 < citers.size() && citers[last + 1] == citers[first]) ++last;
      insert.with(table, first, last, citers[first]).run();
    }
  }
}

}  // namespace unhash
