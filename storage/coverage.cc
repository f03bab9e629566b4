#include "storage/coverage.h"

#include "storage/query.h"

namespace unhash {

void TargetCounts::add(std::optional<Status> status) {
  ++targets;
  if (status == Status::known) ++known;
  if (status == Status::recovered) ++recovered;
  if (status == Status::candidate) ++with_leads;
}

TargetCounts& TargetCounts::operator+=(const TargetCounts& other) {
  targets += other.targets;
  known += other.known;
  recovered += other.recovered;
  with_leads += other.with_leads;
  return *this;
}

void each_best_name(const Database& database, const std::function<void(const BestName&)>& visit) {
  Statement rows(database, R"(
      SELECT t.id, t.scheme, n.status, n.name, n.confidence
      FROM targets t LEFT JOIN target_names n ON n.target = t.id AND n.status != 'rejected'
      ORDER BY t.id, n.status = 'candidate', n.status, n.confidence DESC, n.precedence, n.name)");
  for (TargetId last = 0; rows.next(); last = rows.integer(0)) {
    if (rows.integer(0) == last) continue;
    visit(record_at<BestName>(rows));
  }
}

std::vector<TargetId> targets_in_table(const Database& database, ArchiveId archive) {
  return query<TargetId>(
      database, "SELECT target FROM entries WHERE archive = ?1 ORDER BY position", archive);
}

std::vector<Discovery> discoveries(const Database& database) {
  return query<Discovery>(database, R"(
      SELECT r.id, unixepoch(n.time) - unixepoch(r.started), n.strategy, count(*)
      FROM target_names n JOIN runs r ON r.id = n.run
      WHERE n.status = 'recovered' GROUP BY 1, 2, 3 ORDER BY 1, 2, 3)");
}

}  // namespace unhash
