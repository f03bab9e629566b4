#include "storage/ledger.h"

#include "storage/query.h"

namespace unhash {

std::vector<SearchedRow> searched_rows(const Database& database, Fingerprint space) {
  return query<SearchedRow>(
      database, "SELECT start, stop, goal_set FROM searched WHERE space = ?1 ORDER BY id", space);
}

void replace_searched_rows(Database& database, Fingerprint space, bool by_hand,
                           std::span<const SearchedRow> rows) {
  change(database, "DELETE FROM searched WHERE space = ?1", space);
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
  return query_one<std::string>(database, "SELECT goals FROM goal_sets WHERE fingerprint = ?1", set)
      .value_or("");
}

void store_goal_set(Database& database, Fingerprint set, std::string_view packed) {
  change(database, "INSERT OR IGNORE INTO goal_sets VALUES (?1, CAST(?2 AS BLOB))", set, packed);
}

void prune_ledger(Database& database, const LedgerLimits& limits) {
  // The newest set of goals stays, however large.
  change(database, R"(
      DELETE FROM searched WHERE id IN (
        SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY by_hand ORDER BY id DESC) AS age
                        FROM searched)
        WHERE age > ?1);
      WITH uses AS (SELECT by_hand, goal_set, max(id) AS last FROM searched GROUP BY 1, 2),
           ages AS (SELECT by_hand, goal_set,
                           sum(length(goals)) OVER (PARTITION BY by_hand ORDER BY last DESC)
                             - length(goals) AS newer_bytes
                    FROM uses JOIN goal_sets ON fingerprint = goal_set)
      DELETE FROM searched
      WHERE (by_hand, goal_set) IN (SELECT by_hand, goal_set FROM ages WHERE newer_bytes > ?2);
      DELETE FROM goal_sets WHERE fingerprint NOT IN (
        SELECT goal_set FROM searched UNION SELECT goal_set FROM job_ranges))",
         limits.rows, limits.goal_bytes);
}

void add_pending(Database& database, std::string_view pattern, const TaskMatches& matches) {
  Statement insert(database, R"(
      INSERT INTO pending_matches VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
      ON CONFLICT DO UPDATE SET task = ?4, strategy = ?5, source = ?6, pattern_size = ?7
      WHERE ?4 < task)");
  Statement lower_price(database, R"(
      UPDATE pending_matches SET price = ?4
      WHERE pattern = ?1 AND target = ?2 AND name = ?3 AND (price = 0 OR price > ?4))");
  for (const auto& [task, match] : matches.of_targets) {
    insert
        .with(pattern, match.target, match.name, task, match.strategy, match.source,
              match.pattern_size, match.price)
        .run();
    if (match.price > 0) lower_price.with(pattern, match.target, match.name, match.price).run();
  }
  for (const DecoyMatch& decoy : matches.of_decoys)
    insert.with(pattern, decoy.code(), decoy.name, 0, "", "", 0.0, 0.0).run();
}

Matches pending_matches(const Database& database, std::string_view pattern) {
  Matches matches;
  Statement rows(database, R"(
      SELECT target, name, strategy, source, pattern_size, price FROM pending_matches
      WHERE pattern = ?1 ORDER BY target, name)");
  for (rows.with(pattern); rows.next();) {
    auto match = record_at<Match>(rows);
    if (match.target < 0) {
      matches.of_decoys.push_back(DecoyMatch::decode(match.target, std::move(match.name)));
    } else {
      matches.of_targets.push_back(std::move(match));
    }
  }
  return matches;
}

std::int64_t count_pending(const Database& database, std::string_view pattern) {
  return query_integer(database, "SELECT count(*) FROM pending_matches WHERE pattern = ?1",
                       pattern);
}

void drop_pending(Database& database, std::string_view pattern, const Matches& matches) {
  Statement drop(database,
                 "DELETE FROM pending_matches WHERE pattern = ?1 AND target = ?2 AND name = ?3");
  for (const Match& match : matches.of_targets) drop.with(pattern, match.target, match.name).run();
  for (const DecoyMatch& decoy : matches.of_decoys)
    drop.with(pattern, decoy.code(), decoy.name).run();
}

void clear_pending(Database& database, std::string_view pattern) {
  change(database, "DELETE FROM pending_matches WHERE pattern = ?1", pattern);
}

}  // namespace unhash
