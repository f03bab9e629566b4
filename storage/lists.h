#pragma once

#include <map>
#include <string>
#include <vector>

#include "storage/database.h"
#include "storage/records.h"

// Which lists and archives each target came from. A list goes by the id of the origin that read it.
namespace unhash {

struct StoredList {
  OriginId id = 0;
  std::string path;
  bool has_hashes = false;  // It gave targets, and not only names.
};
std::vector<StoredList> stored_lists(const Database& database);

// The archives and lists to whose targets a question is limited.
struct TargetSources {
  std::vector<ArchiveId> archives;
  std::vector<OriginId> lists;

  // The SQL for whether the target in `column` is one of theirs. Only storage/ uses it.
  std::string test_of(std::string_view column) const;
};

struct HeldTarget {
  TargetId target = 0;
  std::int64_t holder = 0;
};
std::vector<HeldTarget> targets_of_hash_lists(const Database& database);
std::vector<HeldTarget> targets_of_archives(const Database& database);

// The folders that lists give for targets.
std::map<TargetId, std::string> listed_folders(const Database& database);

struct NameFromList {
  OriginId list = 0;    // The first that gave it.
  TargetId target = 0;  // 0 for an example.
  std::string name;
};
std::vector<NameFromList> names_from_lists(const Database& database, bool with_examples);

}  // namespace unhash
