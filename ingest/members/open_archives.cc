#include "ingest/members/open_archives.h"

#include <algorithm>
#include <exception>

#include "base/error.h"
#include "ingest/stored_layouts.h"

namespace unhash {
namespace {

// Ends the reading of a member, which may have gigabytes to go.
struct HasWantedBytes : std::exception {};

const ArchiveEntry& entry_for(const Archive& archive, Key key, const ListedEntry& listed) {
  const auto position = static_cast<std::size_t>(listed.position);
  if (position < archive.entries.size() && archive.entries[position].key == key)
    return archive.entries[position];
  const auto moved = std::ranges::find(archive.entries, key, &ArchiveEntry::key);
  if (moved == archive.entries.end())
    throw InputError(listed.archive + ": has changed, and no longer holds this member");
  return *moved;
}

}  // namespace

const Archive& OpenArchives::opened(const Database& database, const std::string& path) {
  constexpr std::size_t most_open = 4;
  std::error_code error;
  const auto written = std::filesystem::last_write_time(path, error);
  if (error || !std::filesystem::is_regular_file(path, error))
    throw InputError(path + ": the archive is not there");
  const auto found = std::ranges::find(opened_, path, &Opened::path);
  if (found != opened_.end() && found->written == written) {
    opened_.splice(opened_.begin(), opened_, found);
    return found->archive;
  }
  if (found != opened_.end()) opened_.erase(found);
  options_.layouts = stored_layouts(database);
  std::optional<Archive> archive = open_archive(std::filesystem::path(path), options_);
  if (!archive) throw InputError(unknown_format_message(path));
  if (opened_.size() == most_open) opened_.pop_back();
  return opened_.emplace_front(Opened{path, written, std::move(*archive)}).archive;
}

MemberBytes OpenArchives::read(const Database& database, const TargetRecord& target,
                               const ListedEntry& entry, std::size_t most) {
  const std::lock_guard lock(mutex_);
  const Archive& archive = opened(database, entry.archive);
  const ArchiveEntry& own = entry_for(archive, target.key, entry);
  if (!archive.read || !own.has_contents())
    throw InputError(entry.archive + ": holds only this id, and no contents under it");
  MemberBytes member = {.ending = std::string(own.ending)};
  try {
    archive.read(own, target.named() ? target.names.front().name : "", [&](std::string_view piece) {
      member.is_whole = piece.size() <= most - member.bytes.size();
      member.bytes += piece.substr(0, most - member.bytes.size());
      if (!member.is_whole) throw HasWantedBytes();
    });
  } catch (const HasWantedBytes&) {  // NOLINT(bugprone-empty-catch): `is_whole` tells of it.
  }
  return member;
}

}  // namespace unhash
