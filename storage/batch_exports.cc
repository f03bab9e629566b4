#include "storage/batch_exports.h"

#include "storage/sql.h"

namespace unhash {

RunId last_export_to(Database& database, std::string_view path) {
  const auto run = Statement(database, "SELECT run FROM batch_exports WHERE path = ?1")
                       .with(path)
                       .single_integer();
  if (run) return *run;
  note_export_to(database, path);
  return last_export_to(database, path);
}

void note_export_to(Database& database, std::string_view path) {
  Statement(database, "REPLACE INTO batch_exports SELECT ?1, coalesce(max(id), 0) FROM runs")
      .with(path)
      .run();
}

}  // namespace unhash
