#include "storage/ledger.h"

#include "storage/sql.h"

namespace unhash {

std::vector<SearchedRow> searched_rows(const Database& database, Fingerprint space) {
  std::vector<SearchedRow> found;
  Statement rows(database,
                 "SELECT start, stop, goal_set FROM searched WHERE space = ?1 ORDER BY id");
  for (rows.with(space); rows.next();) {
    found.push_back({std::string(rows.text(0)), std::string(rows.text(1)),
                     static_cast<Fingerprint>(rows.integer(2))});
  }
  return found;
}

void replace_searched_rows(Database& database, Fingerprint space, bool by_hand,
                           std::span<const SearchedRow> rows) {
  Statement(database, "DELETE FROM searched WHERE space = ?1").with(space).run();
  Statement insert(database, R"(
      INSERT INTO searched (space, by_hand, start, stop, goal_set, run)
      SELECT ?1, ?2, ?3, ?4, ?5, coalesce(max(id), 0) FROM runs)");
  for (const SearchedRow& row : rows) {
    insert.with(space, by_hand, row.start, row.stop, row.goal_set).run();
  }
}

bool has_goal_set(const Database& database, Fingerprint set) {
  return Statement(database, "SELECT 1 FROM goal_sets WHERE fingerprint = ?1").with(set).next();
}

std::string packed_goal_set(const Database& database, Fingerprint set) {
  Statement row(database, "SELECT goals FROM goal_sets WHERE fingerprint = ?1");
  return row.with(set).next() ? std::string(row.text(0)) : "";
}

void store_goal_set(Database& database, Fingerprint set, std::string_view packed) {
  Statement(database, "INSERT OR IGNORE INTO goal_sets VALUES (?1, CAST(?2 AS BLOB))")
      .with(set, packed)
      .run();
}

void prune_ledger(Database& database, const LedgerLimits& limits) {
  Statement(database, R"(
      DELETE FROM searched WHERE id IN (
        SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY by_hand ORDER BY id DESC) AS age
                        FROM searched)
        WHERE age > ?1))")
      .with(limits.rows)
      .run();
  // The newest set stays, however large.
  Statement(database, R"(
      WITH uses AS (SELECT by_hand, goal_set, max(id) AS last FROM searched GROUP BY 1, 2),
           ages AS (SELECT by_hand, goal_set,
                           sum(length(goals)) OVER (PARTITION BY by_hand ORDER BY last DESC)
                             - length(goals) AS newer_bytes
                    FROM uses JOIN goal_sets ON fingerprint = goal_set)
      DELETE FROM searched
      WHERE (by_hand, goal_set) IN (SELECT by_hand, goal_set FROM ages WHERE newer_bytes > ?1))")
      .with(limits.goal_bytes)
      .run();
  database.execute(R"(
      DELETE FROM goal_sets WHERE fingerprint NOT IN (
        SELECT goal_set FROM searched UNION SELECT goal_set FROM job_ranges))");
  // Each search scores the candidates again, so their old rows would pile up night after night.
  database.execute(R"(
      DELETE FROM former_names WHERE status = 'candidate' AND removed_by IN (
        SELECT id FROM runs WHERE device != '' ORDER BY id DESC LIMIT -1 OFFSET 5))");
}

void add_pending(Database& database, std::string_view pattern, const TaskMatches& matches) {
  Statement insert(database, R"(
      INSERT INTO pending_matches VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
      ON CONFLICT DO UPDATE SET task = ?4, strategy = ?5, source = ?6, pattern_size = ?7
      WHERE ?4 < task)");
  for (const auto& [task, match] : matches.of_targets) {
    insert.with(pattern, match.target, match.name, task, match.strategy, match.source,
                match.pattern_size);
    insert.run();
  }
  for (const DecoyMatch& decoy : matches.of_decoys)
    insert.with(pattern, decoy.code(), decoy.name, 0, "", "", 0.0).run();
}

Matches pending_matches(const Database& database, std::string_view pattern) {
  Matches matches;
  Statement rows(database, R"(
      SELECT target, name, strategy, source, pattern_size FROM pending_matches
      WHERE pattern = ?1 ORDER BY target, name)");
  for (rows.with(pattern); rows.next();) {
    std::string name(rows.text(1));
    if (rows.integer(0) < 0) {
      matches.of_decoys.push_back(DecoyMatch::decode(rows.integer(0), std::move(name)));
    } else {
      matches.of_targets.push_back({rows.integer(0), std::move(name), std::string(rows.text(2)),
                                    std::string(rows.text(3)), rows.real(4)});
    }
  }
  return matches;
}

std::int64_t count_pending(const Database& database, std::string_view pattern) {
  Statement count(database, "SELECT count(*) FROM pending_matches WHERE pattern = ?1");
  return count.with(pattern).single_integer().value_or(0);
}

void drop_pending(Database& database, std::string_view pattern, const Matches& matches) {
  Statement drop(database,
                 "DELETE FROM pending_matches WHERE pattern = ?1 AND target = ?2 AND name = ?3");
  for (const Match& match : matches.of_targets) drop.with(pattern, match.target, match.name).run();
  for (const DecoyMatch& decoy : matches.of_decoys)
    drop.with(pattern, decoy.code(), decoy.name).run();
}

void clear_pending(Database& database, std::string_view pattern) {
  Statement(database, "DELETE FROM pending_matches WHERE pattern = ?1").with(pattern).run();
}

}  // namespace unhash
