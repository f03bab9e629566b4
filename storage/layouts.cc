#include "storage/layouts.h"

#include "storage/query.h"

namespace unhash {

std::vector<std::string> layout_descriptions(const Database& database) {
  return query<std::string>(database, R"(
    SELECT description FROM layouts WHERE id IN (
      SELECT max(l.id) FROM layouts l LEFT JOIN runs ON runs.id = run
      WHERE undone_by IS NULL GROUP BY name)
    ORDER BY id DESC)");
}

void store_layout_description(Database& database, const std::string& name, const std::string& toml,
                              std::optional<RunId> run) {
  change(database, "INSERT INTO layouts (name, description, run) VALUES (?1, ?2, ?3)", name, toml,
         run);
}

}  // namespace unhash
