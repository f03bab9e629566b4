#pragma once

#include "storage/given.h"

namespace unhash {

// The keys that have been targets since a run or a later one, sorted by key.
std::vector<Target> targets_by_key(const Database& database, SchemeId scheme, RunId since = 0);

// Returns how many were not targets before.
std::size_t add_targets(Database& database, SchemeId scheme, std::vector<Key> keys,
                        const Origin& origin);

// The id of a key. A new one is stored, but does not become a target.
TargetId store_key(Database& database, SchemeId scheme, Key key);

void set_extension_hint(Database& database, SchemeId scheme, Key key, std::string_view extension);
// For the keys of any scheme that have no hint yet. An index's own type says more than these do.
void suggest_extensions(Database& database,
                        std::span<const std::pair<Key, std::string_view>> extensions);

// A row of an archive's table.
struct EntryRecord {
  SchemeId scheme = 0;
  Key key;
  std::optional<std::uint64_t> data_offset;
  std::optional<std::uint64_t> stored_size;
  std::optional<std::uint64_t> size;
  std::string detail;
  std::optional<std::uint64_t> fingerprint;  // Of its contents, if they were read.

  bool operator==(const EntryRecord&) const = default;
};

// The current table of the archive at `path`, in its order.
std::vector<EntryRecord> archive_entries(const Database& database, std::string_view path);

// Makes these entries the current table of the archive at `path`. Their targets must have been
// added. An earlier table is kept, and the targets that a patch has removed stay, with their names.
void store_archive(Database& database, std::string_view path, std::string_view format,
                   std::span<const EntryRecord> entries, const Origin& origin);

}  // namespace unhash
