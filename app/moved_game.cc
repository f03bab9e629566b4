#include "app/moved_game.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "app/game_list.h"
#include "app/session.h"
#include "base/file_system.h"
#include "ingest/archives/archive.h"
#include "ingest/stored_layouts.h"
#include "storage/archives.h"
#include "storage/contents.h"
#include "storage/lookup.h"

namespace unhash {
namespace {

namespace fs = std::filesystem;

using NewPlaces = std::map<std::string, std::string>;  // By the old path of each archive.

// Each archive that is gone is looked for under the longest end of its path that the folder has.
NewPlaces new_places(const Database& database, const fs::path& folder) {
  NewPlaces places;
  for (const auto& [id, old] : Lookup(database).archives()) {
    const fs::path parts = fs::path(old).relative_path();
    if (kind_of(old) != FileKind::absent) continue;
    const bool is_one_archive = kind_of(folder) == FileKind::file;
    if (is_one_archive && parts.filename() == folder.filename()) places[old] = folder.string();
    for (auto first = parts.begin(); first != parts.end() && !places.contains(old); ++first) {
      const fs::path place = std::accumulate(first, parts.end(), folder, std::divides());
      if (kind_of(place) == FileKind::file) places[old] = real_path(place).string();
    }
  }
  return places;
}

// Games of one engine have files of the same names, so only their keys can tell them apart.
bool holds_most_keys(const Database& database, const NewPlaces& places,
                     const std::vector<fs::path>& keys) {
  const ArchiveOptions options = {.keys = keys, .layouts = stored_layouts(database)};
  std::size_t stored = 0;
  std::size_t found = 0;
  for (const StoredArchive& archive : stored_archives(database)) {
    const std::vector<EntryRecord> entries = archive_entries(database, archive.path);
    stored += entries.size();
    if (!places.contains(archive.path)) continue;
    std::vector<ArchiveEntry> now =
        open_archive(places.at(archive.path), options).value_or(Archive{}).entries;
    std::ranges::sort(now, {}, &ArchiveEntry::key);
    for (const EntryRecord& entry : entries)
      found += std::ranges::binary_search(now, entry.key, {}, &ArchiveEntry::key) ? 1 : 0;
  }
  return 2 * found > stored;
}

// Empty unless this is the database of the game in `folder`.
NewPlaces moves_of(const fs::path& path, const fs::path& folder,
                   const std::vector<fs::path>& keys) {
  try {
    const Database database(path, Access::read);
    NewPlaces places = new_places(database, folder);
    return !places.empty() && holds_most_keys(database, places, keys) ? places : NewPlaces{};
  } catch (const Error&) {
    return {};  // Another game's damaged database must not keep this game from opening.
  }
}

}  // namespace

std::optional<fs::path> adopt_moved_game(const fs::path& folder, const fs::path& database,
                                         const std::vector<fs::path>& keys,
                                         const std::string& command) {
  for (const fs::path& old : fs::directory_iterator(database.parent_path())) {
    const NewPlaces places = old.extension() == ".db" ? moves_of(old, folder, keys) : NewPlaces{};
    if (places.empty()) continue;
    // The last connection to close empties the log. One that is left holds changes, and is in use.
    Session before(old);
    { const Turn closing(before, command); }
    if (exists(fs::path(old).concat("-wal")))
      throw BusyError(old.string() +
                      ": the game has moved, but another program has its database open");
    for (const auto list_of : {written_list_of, game_list_of}) {
      if (exists(list_of(old))) fs::rename(list_of(old), list_of(database));
    }
    fs::rename(old, database);
    Session session(database);
    Turn turn(session, command);
    Transaction transaction(turn.database());
    for (const auto& [from, to] : places) move_archive(turn.database(), from, to);
    transaction.commit();
    return old;
  }
  return std::nullopt;
}

}  // namespace unhash
