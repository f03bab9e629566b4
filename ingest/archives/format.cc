#include "ingest/archives/format.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/limits.h"
#include "storage/records.h"

namespace unhash {

bool has_extension(const ByteRange& file, const std::vector<std::string_view>& extensions) {
  return std::ranges::count(extensions, to_lower(extension_of(file.name()))) > 0;
}

ByteRange companion(const ByteRange& file, std::string_view extension) {
  return file.beside(std::filesystem::path(file.name()).replace_extension(extension));
}

ByteRange stored_bytes(const ByteRange& file, const ArchiveEntry& entry) {
  return file.part(entry.offset.value_or(0), entry.stored_size.value_or(0), "a member");
}

void add_member(Archive& archive, const ByteRange& file, ArchiveEntry entry) {
  if (entry.stored_size != 0) stored_bytes(file, entry);
  add_entry(archive, file, std::move(entry));
}

void add_entry(Archive& archive, const ByteRange& file, ArchiveEntry entry) {
  if (archive.entries.size() >= most_archive_entries)
    limit_entries(Cursor(file, "the index"), archive.entries.size() + 1);
  archive.entries.push_back(std::move(entry));
}

void read_plain_member(const ByteRange& file, const ArchiveEntry& entry, const Sink& sink) {
  stored_bytes(file, entry).stream(sink);
}

const ArchiveEntry* entry_named(const Archive& archive, std::string_view scheme,
                                std::string_view name) {
  const auto found =
      std::ranges::find(archive.entries, load_scheme(scheme).key(name), &ArchiveEntry::key);
  return found == archive.entries.end() ? nullptr : &*found;
}

std::string contents_of(const Archive& archive, const ByteRange& file, const ArchiveEntry& entry,
                        std::string_view name) {
  limit_unpacked_size(file, entry.size.value_or(0), most_bytes_held);
  std::string contents;
  archive.read(entry, name, [&](std::string_view piece) { contents += piece; });
  return contents;
}

void add_names(Archive& archive, std::string_view list, std::string_view separators) {
  while (!list.empty() && archive.names.size() < most_archive_entries) {
    const std::string_view name = list.substr(0, list.find_first_of(separators));
    add_name(archive, name);
    list.remove_prefix(std::min(name.size() + 1, list.size()));
  }
}

void add_name(Archive& archive, std::string_view name) {
  if (name.empty() || name.size() > longest_name) return;
  if (archive.names.size() < most_archive_entries) archive.names.emplace_back(name);
}

void refuse_method(const ByteRange& stored, std::uint64_t method) {
  stored.fail(0, fmt::format("compression type {} is not supported", method));
}

void read_optional(Archive& archive, std::string_view loss, const std::function<void()>& read) {
  try {
    read();
  } catch (const InputError& error) {
    archive.warnings.push_back(fmt::format("{}; going on without {}", error.what(), loss));
  }
}

}  // namespace unhash
