#include "storage/believed_names.h"

#include "storage/query.h"

namespace unhash {

void for_each_believed_name(const Database& database, SchemeId scheme,
                            const std::function<void(Key, std::string_view name)>& visit) {
  Statement rows(database, R"(
    SELECT t.hash, t.hash_rest, n.name FROM target_names n CROSS JOIN targets t ON t.id = n.target
    WHERE n.status IN ('known', 'recovered') AND n.precedence = 0 AND t.scheme = ?1)");
  for (rows.with(scheme); rows.next();) visit(record_at<Key>(rows), rows.text(2));
}

}  // namespace unhash
