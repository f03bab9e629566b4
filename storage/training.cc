#include "storage/training.h"

#include "storage/query.h"

namespace unhash {
namespace {

void append_folded(std::span<const TrainingName> names, const Spelling& spelling,
                   std::vector<std::string>& texts) {
  for (const TrainingName& name : names) texts.push_back(spelling.fold(name.text));
}

}  // namespace

// An example or a word that no round has had yet counts as later than all.
std::vector<TrainingName> given_training_names(const Database& database) {
  return query<TrainingName>(database, R"(
    SELECT name, id, 0 FROM target_names WHERE status = 'known'
    UNION ALL SELECT name, 0, coalesce(round, ?1) FROM (SELECT * FROM examples ORDER BY name LIMIT -1))",
                             Snapshot::all);
}

std::vector<TrainingName> training_words(const Database& database) {
  return query<TrainingName>(
      database, "SELECT word, 0, coalesce(round, ?1) FROM words ORDER BY word", Snapshot::all);
}

std::vector<TrainingName> recovered_training_names(const Database& database, NameId after) {
  return query<TrainingName>(database, R"(
    SELECT name, id, 0, confidence FROM target_names
    WHERE id > ?1 AND status = 'recovered' AND NOT provisional ORDER BY id)",
                             after);
}

std::vector<std::string> trusted_names(const Database& database, const Spelling& spelling) {
  std::vector<std::string> names;
  append_folded(given_training_names(database), spelling, names);
  append_folded(recovered_training_names(database), spelling, names);
  return names;
}

std::vector<std::string> learned_words(const Database& database, const Spelling& spelling) {
  std::vector<std::string> words;
  append_folded(training_words(database), spelling, words);
  return words;
}

std::vector<Target> open_targets(const Database& database, SchemeId scheme,
                                 const Snapshot& snapshot) {
  return query<Target>(database, R"(
    SELECT id, hash, hash_rest FROM targets t WHERE scheme = ?1 AND id <= ?2 AND NOT EXISTS (
      SELECT 1 FROM target_names n WHERE target = t.id AND status IN ('known', 'recovered')
                                     AND n.id <= ?3 AND NOT provisional)
    ORDER BY id)",
                       scheme, snapshot.target, snapshot.name);
}

std::vector<EntryContext> entry_contexts(const Database& database, SchemeId scheme) {
  return query<EntryContext>(database, R"(
    SELECT t.id, archive, extension_hint,
           (SELECT min(name) FROM target_names
            WHERE target = t.id AND status IN ('known', 'recovered') AND NOT provisional),
           detail
    FROM entries CROSS JOIN targets t ON t.id = target
    WHERE scheme = ?1 ORDER BY archive, position)",
                             scheme);
}

NameId newest_name(const Database& database) {
  return query_integer(database, "SELECT max(id) FROM name_facts");
}

std::vector<TargetId> targets_named_after(const Database& database, NameId name) {
  return query<TargetId>(database, R"(
    SELECT target FROM target_names
    WHERE id > ?1 AND status IN ('known', 'recovered') AND NOT provisional ORDER BY +target)",
                         name);
}

void for_each_trusted_name(const Database& database,
                           const std::function<bool(NameId, std::string_view)>& visit) {
  Statement rows(database, R"(
    SELECT iif(status = 'known', 0, id), name FROM target_names
    WHERE status IN ('known', 'recovered') AND NOT provisional
    UNION ALL SELECT 0, name FROM examples)");
  while (rows.next() && visit(rows.integer(0), rows.text(1))) continue;
}

}  // namespace unhash
