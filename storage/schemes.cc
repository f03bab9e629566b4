#include "storage/schemes.h"

#include "storage/sql.h"

namespace unhash {

std::vector<StoredScheme> stored_schemes(const Database& database) {
  std::vector<StoredScheme> schemes;
  Statement rows(database, "SELECT id, description FROM schemes ORDER BY id");
  while (rows.next()) {
    schemes.push_back({rows.integer(0), parse_scheme(rows.text(1), database.path().string())});
  }
  return schemes;
}

}  // namespace unhash
