#include "storage/layouts.h"

#include "storage/query.h"

namespace unhash {

std::vector<std::string> layout_descriptions(const Database& database) {
  return query<std::string>(database, "SELECT description FROM layouts ORDER BY rowid DESC");
}

void store_layout_description(Database& database, const std::string& name,
                              const std::string& toml) {
  change(database, "INSERT OR REPLACE INTO layouts (name, description) VALUES (?1, ?2)", name,
         toml);
}

}  // namespace unhash
