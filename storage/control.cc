#include "storage/control.h"

#include "storage/query.h"

namespace unhash {

std::vector<ControlMatch> control_matches(const Database& database, SchemeId scheme) {
  Statement rows(database, R"(
    SELECT decoy, name, confidence, provisional FROM control_matches
    WHERE scheme = ?1 ORDER BY name)");
  std::vector<ControlMatch> matches;
  for (rows.with(scheme); rows.next();)
    matches.push_back({DecoyMatch::decode(rows.integer(0), std::string(rows.text(1))), rows.real(2),
                       rows.integer(3) != 0});
  return matches;
}

void replace_control_matches(Database& database, SchemeId scheme,
                             std::span<const ControlMatch> matches) {
  change(database, "DELETE FROM control_matches WHERE scheme = ?1", scheme);
  Statement insert(database,
                   "INSERT OR IGNORE INTO control_matches VALUES (?1, ?2, ?3, ?4, ?5, ?6)");
  for (const auto& [match, confidence, provisional] : matches)
    insert.with(scheme, match.name, match.code(), double{match.weight()}, confidence, provisional)
        .run();
}

std::vector<float> control_weights_from(const Database& database, double confidence) {
  return query<float>(database, "SELECT weight FROM control_matches WHERE confidence >= ?1",
                      confidence);
}

}  // namespace unhash
