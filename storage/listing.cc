#include "storage/listing.h"

#include <algorithm>

#include "storage/query.h"

namespace unhash {
namespace {

// Ends a query of targets `t` with the tests of their scheme, ?1, their sources, and whether they
// are current, ?2.
Statement filtered(const Database& database, std::string_view query, const ListingFilter& filter) {
  Statement statement(database, std::string(query) + R"(
    AND (?1 IS NULL OR t.scheme = ?1) AND (NOT ?2 OR EXISTS (
      SELECT 1 FROM entries JOIN archives a ON a.id = archive WHERE target = t.id AND format != 'list'))
    AND )" + (filter.sources ? filter.sources->test_of("t.id") : "true"));
  statement.with(filter.scheme, filter.current);
  return statement;
}

}  // namespace

void for_each_listed_name(const Database& database, const ListingFilter& filter,
                          const std::function<void(const ListedName&)>& visit) {
  std::string statuses;
  for (const Status status : filter.statuses) statuses.append(to_string(status)) += ' ';
  // Of the statuses other than rejected, only candidate is out of alphabetical order.
  Statement rows = filtered(database, R"(
    SELECT t.id, t.scheme, t.hash, t.hash_rest, n.name, n.status, n.confidence, n.strategy, n.time
    FROM target_names n JOIN targets t ON t.id = n.target
    WHERE instr(?5, n.status) AND (?4 IS NULL OR n.time >= ?4)
      AND (?3 IS NULL OR coalesce(n.run > ?3, n.id > (SELECT names_before FROM runs WHERE id = ?3)))
      AND (n.status = 'rejected' OR NOT EXISTS (
        SELECT 1 FROM target_names o
        WHERE o.target = n.target AND o.id <> n.id AND o.status <> 'rejected'
          AND (o.status = 'candidate', o.status, -o.confidence, o.precedence, o.name)
            < (n.status = 'candidate', n.status, -n.confidence, n.precedence, n.name))))",
                            filter);
  for (rows.and_with(filter.after_run, filter.from_time, statuses); rows.next();)
    visit(record_at<ListedName>(rows));
}

std::vector<Key> unnamed_keys(const Database& database, const ListingFilter& filter) {
  Statement rows = filtered(database, R"(
    SELECT hash, hash_rest FROM targets t
    WHERE NOT EXISTS (
      SELECT 1 FROM target_names WHERE target = t.id AND status IN ('known', 'recovered')))",
                            filter);
  std::vector<Key> keys = records_of<Key>(rows);
  std::ranges::sort(keys);
  return keys;
}

std::int64_t count_targets(const Database& database, const ListingFilter& filter) {
  return filtered(database, "SELECT count(*) FROM targets t WHERE true", filter)
      .single_integer()
      .value_or(0);
}

std::vector<PatternCandidate> pattern_candidates(const Database& database, std::string_view pattern,
                                                 int most) {
  return query<PatternCandidate>(database, R"(
    SELECT name, confidence FROM target_names n
    WHERE status = 'candidate' AND source = ?1 AND NOT EXISTS (
      SELECT 1 FROM target_names WHERE target = n.target AND status IN ('known', 'recovered'))
    ORDER BY confidence DESC, name LIMIT ?2)",
                                 pattern, most);
}

}  // namespace unhash
