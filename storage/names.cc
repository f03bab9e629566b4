#include "storage/names.h"

#include <fmt/core.h>

#include "storage/query.h"

namespace unhash {
namespace {

template <class... Values>
std::vector<StoredName> names_where(const Database& database, std::string_view condition,
                                    const Values&... values) {
  return query<StoredName>(database,
                           fmt::format(R"(
    SELECT n.id, target, name, strategy, source, pattern_size, price, origin, status, confidence,
           reason, family, provisional, run
    FROM target_names n CROSS JOIN keys k ON k.id = target WHERE {} ORDER BY n.id)",
                                       condition),
                           values...);
}

}  // namespace

std::vector<StoredName> names_of_target(const Database& database, TargetId target) {
  return names_where(database, "target = ?1", target);
}

std::vector<StoredName> recovered_names(const Database& database, SchemeId scheme) {
  return recovered_names_after(database, scheme, 0, -1);
}

std::vector<StoredName> recovered_names_after(const Database& database, SchemeId scheme,
                                              NameId name, double sure_size) {
  return names_where(database, R"(
    scheme = ?1 AND n.id > ?2 AND status = 'recovered' AND NOT provisional
    AND NOT coalesce(pattern_size <= ?3, 0))",
                     scheme, name, sure_size);
}

std::vector<StoredName> unsettled_names(const Database& database, SchemeId scheme) {
  return names_where(
      database, "scheme = ?1 AND (status IN ('candidate', 'rejected') OR provisional)", scheme);
}

NameId names_before(const Database& database, RunId run) {
  return query_integer(database, "SELECT names_before FROM runs WHERE id = ?1", run);
}

RecoveredTotals recovered_totals(const Database& database) {
  return query<RecoveredTotals>(database, R"(
    SELECT count(*), total(1 - confidence) FROM target_names WHERE status = 'recovered')")
      .front();
}

bool needs_recheck(const Database& database) {
  return query_integer(database, "SELECT needs_recheck FROM recovery") == 1;
}

void set_needs_recheck(Database& database, bool needed) {
  change(database, "UPDATE recovery SET needs_recheck = ?1", needed);
}

void confirm_provisional(Database& database) {
  database.execute(R"(
    UPDATE name_facts SET provisional = 0
    WHERE (status IN ('candidate', 'rejected') OR provisional) AND provisional AND status NOT NULL;
    UPDATE control_matches SET provisional = 0 WHERE provisional)");
}

}  // namespace unhash
