#include "storage/lists.h"

#include <fmt/format.h>

#include "storage/query.h"

namespace unhash {

std::vector<StoredList> stored_lists(const Database& database) {
  return query<StoredList>(database, "SELECT id, path, has_hashes FROM lists ORDER BY id");
}

std::string TargetSources::test_of(std::string_view column) const {
  std::string in_archives =
      fmt::format("EXISTS (SELECT 1 FROM entries e WHERE e.target = {} AND +e.archive IN ({}))",
                  column, fmt::join(archives, ","));
  if (lists.empty()) return in_archives;
  return fmt::format("({} OR {} IN (SELECT target FROM list_targets WHERE list IN ({})))",
                     in_archives, column, fmt::join(lists, ","));
}

std::vector<HeldTarget> targets_of_hash_lists(const Database& database) {
  return query<HeldTarget>(database, R"(
    SELECT k.id, origin FROM citations CROSS JOIN keys k ON k.id BETWEEN first AND last
    WHERE kind = 'keys' AND origin IN (SELECT id FROM lists))");
}

std::vector<HeldTarget> targets_of_archives(const Database& database) {
  return query<HeldTarget>(database, "SELECT DISTINCT target, archive FROM entries");
}

std::map<TargetId, std::string> listed_folders(const Database& database) {
  std::map<TargetId, std::string> folders;
  Statement rows(database, R"(
    SELECT target, detail FROM archives a CROSS JOIN entries ON archive = a.id
    WHERE format = 'list' AND detail NOT NULL)");
  while (rows.next()) folders.emplace(rows.integer(0), rows.text(1));
  return folders;
}

std::vector<NameFromList> names_from_lists(const Database& database, bool with_examples) {
  // The names of another game's database belong to no list.
  return query<NameFromList>(database, R"(
    SELECT origin, target, name FROM (
      SELECT origin, target, name FROM target_names WHERE status = 'known' AND strategy = 'learn'
      UNION ALL SELECT origin, 0, name FROM examples WHERE ?1) JOIN origins ON origins.id = origin
    WHERE source != '' AND source NOT LIKE '%.db' AND source NOT IN (
      SELECT source FROM origins WHERE path IN (SELECT path FROM archive_tables)))",
                             with_examples);
}

}  // namespace unhash
