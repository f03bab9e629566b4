#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/archives/archive.h"
#include "storage/database.h"
#include "storage/lookup.h"

namespace unhash {

// The members of an archive, with what a database knows of them.
class Members {
 public:
  Members(Database& database, const Archive& archive);

  // The entry's name, from the database or from the archive itself. Empty if it has none.
  std::string name(const ArchiveEntry& entry);

  // For a member with no name, "HASH/file.png" if its own name is proved and its folder is not.
  std::string name_in_unknown_folder(const ArchiveEntry& entry);

  // Gives `sink` the contents, and keeps what their first bytes hint at with the entry's target.
  // Returns that extension, if any. Throws InputError if they cannot be read.
  std::string_view read(const ArchiveEntry& entry, std::string_view name, const Sink& sink);

 private:
  std::optional<TargetRecord> target_of(const ArchiveEntry& entry);

  Database& database_;
  const Archive& archive_;
  Lookup lookup_;
  std::vector<StoredScheme> schemes_;
  std::map<Key, std::string_view> carried_names_;
};

}  // namespace unhash
