// SCS Software's HashFS, versions 1 and 2, after sk-zk/TruckLib.HashFs and nautofon/Archive-SCS.
// Folders are entries too, and each lists the names in it.
#include <fmt/core.h>

#include <map>

#include "base/text.h"
#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"
#include "ingest/archives/limits.h"
#include "storage/records.h"

namespace unhash {
namespace {

constexpr std::string_view scs_scheme = "scs";
constexpr std::string_view scs_folder = "folder";

enum ScsMethod : std::uint8_t { scs_plain = 0, scs_zlib = 1, scs_encrypted = 16 };

void add_first_scs_rows(Archive& archive, const ByteRange& file, Cursor& header) {
  const std::uint64_t count = header.u32();
  std::uint64_t start = header.u32();
  // Some mods falsify the table's offset. It then lies at the end.
  if (start > file.size() && count * 32 <= file.size()) start = file.size() - count * 32;
  for (Cursor table = header.seek(start).rows(count, 32, "the HashFS table"); !table.at_end();) {
    ArchiveEntry entry{{table.u64()}, scs_scheme, table.u64()};
    const std::uint32_t flags = table.u32();
    entry.size = table.skip(4).u32();
    entry.stored_size = table.u32();
    entry.storage = (flags & 8) != 0 ? std::uint32_t{scs_encrypted} : flags >> 1 & 1;
    if ((flags & 1) != 0) entry.detail = scs_folder;
    add_member(archive, file, std::move(entry));
  }
}

void add_second_scs_rows(Archive& archive, const ByteRange& file, Cursor& header) {
  const std::uint64_t count = header.u32();
  limit_entries(header, count);
  const std::uint32_t rows_stored = header.u32();
  const std::uint64_t words = header.u32();
  const std::uint32_t words_stored = header.u32();
  const auto table_of = [&](std::uint32_t stored_size, std::uint64_t size) {
    const ByteRange stored = file.part(header.u64(), stored_size, "a HashFS table");
    return Cursor(stored.decoded("unpacked", unpack(Codec::zlib, stored, size)), "a HashFS table");
  };
  Cursor table = table_of(rows_stored, count * 16);
  Cursor parts = table_of(words_stored, words * 4);
  while (!table.at_end()) {
    ArchiveEntry entry{{table.u64()}, scs_scheme};
    parts.seek(4 * table.integer(4));
    std::uint32_t part = 0;
    // A row has a few parts at most, of which one has a kind from 128 up and gives the contents.
    for (unsigned left = std::min<unsigned>(table.u16(), 16); left > 0 && part >> 31 == 0; --left)
      part = parts.u32();
    if ((table.u16() & 1) != 0) entry.detail = scs_folder;
    if (part >> 31 != 0) {
      const std::uint32_t packing = parts.seek(std::uint64_t{4} * (part & 0xFFFFFF)).u32();
      entry.stored_size = packing & 0xFFFFFFF;
      entry.storage = packing >> 28;
      entry.size = parts.u32() & 0xFFFFFFF;
      entry.offset = 16 * parts.skip(4).integer(4);
    }
    add_member(archive, file, std::move(entry));
  }
}

void read_scs_member(const ByteRange& file, const ArchiveEntry& entry, const Sink& sink) {
  const ByteRange stored = stored_bytes(file, entry);
  if (entry.storage == scs_encrypted) stored.fail(0, "its contents are encrypted");
  if (entry.storage > scs_zlib) refuse_method(stored, entry.storage);
  entry.storage == scs_plain ? stored.stream(sink) : unpack(Codec::zlib, stored, entry.size, sink);
}

// A folder's name starts with "*" or "/".
std::vector<std::string> items_in_scs_listing(const ByteRange& listing, unsigned version) {
  std::vector<std::string> items;
  Cursor texts(listing, "a folder's listing");
  if (version == 1) {
    for (const std::string_view line : split(texts.bytes(listing.size()), '\n'))
      items.emplace_back(trim(line));
    return items;
  }
  for (Cursor lengths = texts.rows(texts.u32(), 1, "a folder's listing"); !lengths.at_end();)
    items.emplace_back(texts.bytes(lengths.u8()));
  return items;
}

void add_scs_names(Archive& archive, const ByteRange& file, unsigned version) {
  const Scheme scheme = load_scheme(scs_scheme);
  std::multimap<Key, const ArchiveEntry*> unread;
  for (const ArchiveEntry& entry : archive.entries) {
    if (entry.detail == scs_folder) unread.emplace(entry.key, &entry);
  }
  std::uint64_t total = 0;
  for (std::vector<std::string> waiting = {""}; !waiting.empty();) {
    const std::string folder = std::move(waiting.back());
    waiting.pop_back();
    while (const auto listed = unread.extract(scheme.key(folder))) {
      const ByteRange listing =
          file.decoded("a listing", contents_of(archive, file, *listed.mapped()));
      for (const std::string& item : items_in_scs_listing(listing, version)) {
        const bool is_folder = item.starts_with(version == 1 ? '*' : '/');
        const std::string path =
            (folder.empty() ? "" : folder + '/') + item.substr(is_folder ? 1 : 0);
        limit_unpacked_size(file, total += path.size() + 32, most_bytes_held);
        if (!item.empty()) add_name(archive, path);
        if (is_folder && path.size() <= longest_name) waiting.push_back(path);
      }
    }
  }
}

Archive read_scs(const ByteRange& file, const ArchiveOptions& /*options*/) {
  Cursor header(file, "the HashFS header");
  const unsigned version = header.expect("SCS#", "an SCS archive").u16();
  Archive archive{fmt::format("HashFS {}", version)};
  if (version != 1 && version != 2) file.fail(4, archive.format + " is not a known version");
  if (const unsigned salt = header.u16()) {
    archive.warnings.push_back(fmt::format(
        "{}: its hashes are salted; import it under a copy of scheme scs with prefix = \"{}\"",
        file.name(), salt));
  }
  (version == 1 ? add_first_scs_rows : add_second_scs_rows)(
      archive, file, header.expect("CITY", "an SCS archive"));
  archive.read = members_by(read_scs_member, file);
  read_optional(archive, "the rest of its names", [&] { add_scs_names(archive, file, version); });
  for (ArchiveEntry& entry : archive.entries) {
    if (entry.detail == scs_folder) entry.stored_size.reset();
  }
  return archive;
}

}  // namespace

ArchiveFormat scs_format() {
  return {{"scs"}, {scs_scheme}, read_scs, has_mark("SCS#")};
}

}  // namespace unhash
