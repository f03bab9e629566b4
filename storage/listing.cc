#include "storage/listing.h"

#include <algorithm>

#include "storage/sql.h"

namespace unhash {
namespace {

Key key_at(const Statement& row, int column) {
  return {static_cast<std::uint64_t>(row.integer(column)),
          static_cast<std::uint32_t>(row.integer(column + 1))};
}

}  // namespace

void for_each_listed_name(const Database& database, const ListingFilter& filter,
                          const std::function<void(const ListedName&)>& visit) {
  std::string statuses;
  for (const Status status : filter.statuses) statuses.append(to_string(status)) += ' ';
  // Of the statuses other than rejected, only candidate is out of alphabetical order.
  Statement rows(database, R"(
    SELECT t.scheme, t.hash, t.extension_hash, n.name, n.status, n.confidence, n.strategy, n.time
    FROM target_names n JOIN targets t ON t.id = n.target
    WHERE instr(?1, n.status) AND (?2 IS NULL OR t.scheme = ?2) AND (?4 IS NULL OR n.time >= ?4)
      AND (?3 IS NULL OR coalesce(n.run > ?3, n.id > (SELECT names_before FROM runs WHERE id = ?3)))
      AND (n.status = 'rejected' OR NOT EXISTS (
        SELECT 1 FROM target_names o
        WHERE o.target = n.target AND o.id <> n.id AND o.status <> 'rejected'
          AND (o.status = 'candidate', o.status, -o.confidence, o.name)
            < (n.status = 'candidate', n.status, -n.confidence, n.name))))");
  for (rows.with(statuses, filter.scheme, filter.after_run, filter.from_time); rows.next();) {
    visit({rows.integer(0), key_at(rows, 1), rows.text(3), rows.text(4), rows.real(5), rows.text(6),
           rows.text(7)});
  }
}

std::vector<Key> unnamed_keys(const Database& database, SchemeId scheme) {
  Statement rows(database, R"(
    SELECT hash, extension_hash FROM targets t
    WHERE scheme = ?1 AND NOT EXISTS (
      SELECT 1 FROM target_names WHERE target = t.id AND status IN ('known', 'recovered')))");
  std::vector<Key> keys;
  for (rows.with(scheme); rows.next();) keys.push_back(key_at(rows, 0));
  std::ranges::sort(keys);
  return keys;
}

}  // namespace unhash
