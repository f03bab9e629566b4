#include "storage/contents.h"

#include "storage/query.h"

namespace unhash {

std::vector<StoredArchive> stored_archives(const Database& database) {
  return query<StoredArchive>(database, "SELECT path, format FROM archives ORDER BY id");
}

std::vector<ExtensionHint> extension_hints(const Database& database, SchemeId scheme) {
  return query<ExtensionHint>(database, R"(
    SELECT hash, hash_rest, extension_hint FROM targets
    WHERE scheme = ?1 AND extension_hint NOT NULL)",
                              scheme);
}

std::vector<KeyedFact> facts_to_share(const Database& database, SchemeId scheme) {
  return query<KeyedFact>(database, R"(
    SELECT hash, hash_rest, claim, 0, 0, f.name, f.strategy, '', f.pattern_size, f.price, f.origin,
           coalesce(f.status, iif(claim = 'accepted', 'known', 'rejected')),
           n.confidence, n.reason, f.family
    FROM name_facts f CROSS JOIN keys k ON k.id = f.target LEFT JOIN target_names n ON n.id = f.id
    WHERE scheme = ?1 AND (f.status NOT NULL OR stands AND claim IN ('accepted', 'rejected'))
    ORDER BY f.id)",
                          scheme);
}

}  // namespace unhash
