#include "storage/review.h"

#include "storage/sql.h"

namespace unhash {

void store_rejection(Database& database, RunId run, TargetId target, std::string_view name,
                     std::optional<NameId> record) {
  // The new row keeps what the old one said of its origin.
  Statement(database, R"(
      INSERT INTO target_names (target, name, status, confidence, strategy, source, reason, family,
                                pattern_size, run)
      SELECT ?1, coalesce(old.name, ?2), 'rejected', 0, coalesce(old.strategy, 'reject'),
             old.source, old.reason, old.family, old.pattern_size, ?3
      FROM (SELECT 1) LEFT JOIN target_names old ON old.id = ?4)")
      .with(target, name, run, record)
      .run();
  Statement(database, "DELETE FROM target_names WHERE id = ?1").with(record).run();
}

}  // namespace unhash
