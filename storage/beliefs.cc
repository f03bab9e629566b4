#include "storage/beliefs.h"

#include "storage/sql.h"

namespace unhash {
namespace {

std::vector<std::string> folded_texts(Statement& rows, const Spelling& spelling) {
  std::vector<std::string> texts;
  while (rows.next()) texts.push_back(spelling.fold(rows.text(0)));
  return texts;
}

}  // namespace

std::vector<Target> open_targets(const Database& database, SchemeId scheme) {
  Statement rows(database, R"(
    SELECT id, hash, extension_hash FROM targets t WHERE scheme = ?1 AND NOT EXISTS (
      SELECT 1 FROM target_names WHERE target = t.id AND status IN ('known', 'recovered'))
    ORDER BY id)");
  std::vector<Target> targets;
  for (rows.with(scheme); rows.next();) {
    targets.push_back({rows.integer(0),
                       {static_cast<std::uint64_t>(rows.integer(1)),
                        static_cast<std::uint32_t>(rows.integer(2))}});
  }
  return targets;
}

std::vector<std::string> teaching_names(const Database& database, const Spelling& spelling) {
  Statement rows(database, R"(
    SELECT name FROM target_names WHERE status IN ('known', 'recovered')
    UNION ALL SELECT name FROM examples)");
  return folded_texts(rows, spelling);
}

std::vector<std::string> learned_words(const Database& database, const Spelling& spelling) {
  Statement rows(database, "SELECT word FROM words ORDER BY word");
  return folded_texts(rows, spelling);
}

}  // namespace unhash
