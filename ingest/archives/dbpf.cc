// Maxis's DBPF 2 and 3 (.package), after sims4toolkit/models and Spore-Community/SporeModder-FX. In
// The Sims the instance is the hash of a name. In Spore, the low word of that and the group each
// are.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"
#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"
#include "ingest/archives/limits.h"

namespace unhash {
namespace {

constexpr std::string_view sims_scheme = "sims";
constexpr std::string_view spore_scheme = "spore";
constexpr std::uint32_t sims_name_map_type = 0x0166038C;

enum DbpfMethod : std::uint16_t {
  dbpf_plain = 0,
  dbpf_zlib = 0x5A42,
  dbpf_deleted = 0xFFE0,
  dbpf_refpack = 0xFFFF
};

struct DbpfRow {
  std::uint32_t type = 0;
  std::uint32_t group = 0;
  ArchiveEntry entry;  // Its key is the instance, and its `storage` the method.
};

std::vector<DbpfRow> read_dbpf_rows(Cursor index, std::uint32_t count) {
  limit_entries(index, count);
  const std::uint32_t flags = count == 0 ? 0 : index.u32();
  // The type, the group and the instance's high word may each be given once for all rows.
  std::array<std::uint32_t, 3> words{};
  const auto read_words = [&](bool shared) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if ((flags >> i & 1) == shared) words[i] = index.u32();
    }
  };
  read_words(true);
  std::vector<DbpfRow> rows;
  for (; count > 0; --count) {
    read_words(false);
    ArchiveEntry entry{{std::uint64_t{words[2]} << 32 | index.u32()},
                       sims_scheme,
                       index.u32(),
                       index.u32() & 0x7FFFFFFF,
                       index.u32()};
    entry.storage = index.u16();
    entry.detail = fmt::format("type {:08x}", words[0]);
    index.skip(2);
    if (entry.storage != dbpf_deleted) rows.push_back({words[0], words[1], std::move(entry)});
  }
  return rows;
}

void read_dbpf_member(const ByteRange& file, const ArchiveEntry& entry, const Sink& sink) {
  const ByteRange stored = stored_bytes(file, entry);
  if (entry.storage == dbpf_plain) return stored.stream(sink);
  if (entry.storage != dbpf_zlib && entry.storage != dbpf_refpack)
    refuse_method(stored, entry.storage);
  unpack(entry.storage == dbpf_zlib ? Codec::zlib : Codec::refpack, stored, entry.size, sink);
}

// The Sims 4 gives a tuning file's name in its first element.
void add_tuning_name(Archive& archive, const ByteRange& stored) {
  constexpr std::string_view attribute = " n=\"";
  const std::string head =
      unpack_stream(Codec::zlib,
                    stored.part(0, std::min<std::uint64_t>(stored.size(), 1024), "a member"), 1024)
          .bytes;
  const std::size_t start = head.find(attribute);
  if (head.find("<?xml") > 3 || start == std::string::npos) return;
  const std::string_view rest = std::string_view(head).substr(start + attribute.size());
  add_name(archive, rest.substr(0, rest.find('"')));
}

void add_dbpf_names(Archive& archive, const ByteRange& file, const std::vector<DbpfRow>& rows) {
  const Scheme spore = load_scheme(spore_scheme);
  const std::pair spore_list(spore.key("sporemaster").hash, spore.key("names"));
  std::uint64_t total = 0;
  for (const auto& [type, group, entry] : rows) {
    const bool is_spore_list = group == spore_list.first && entry.key == spore_list.second;
    if (!is_spore_list && type != sims_name_map_type) {
      if (entry.storage == dbpf_zlib) add_tuning_name(archive, stored_bytes(file, entry));
      continue;
    }
    limit_unpacked_size(file, total += std::max(entry.size, entry.stored_size).value_or(0),
                        most_bytes_held);
    const std::string list = contents_of(archive, file, entry);
    if (is_spore_list) {
      add_names(archive, "sporemaster\nnames\n" + list, "\t\r\n");
      continue;
    }
    Cursor names(file.decoded("its map of names", list), "the map of names");
    for (std::uint32_t left = names.skip(4).u32(); left > 0; --left)
      add_name(archive, names.bytes(names.skip(8).u32()));
  }
}

Archive read_dbpf(const ByteRange& file, const ArchiveOptions& options) {
  Cursor header(file, "the DBPF header");
  const std::uint32_t major = header.expect("DBPF", "a DBPF package").u32();
  Archive archive{fmt::format("DBPF {}.{}", major, header.u32())};
  if (major != 2 && major != 3) file.fail(4, archive.format + " is not a supported version");
  const std::uint32_t count = header.seek(36).u32();
  const std::uint32_t old_offset = header.u32();
  const std::uint32_t size = header.u32();
  const std::uint64_t offset = header.seek(64).u64();
  const ByteRange index = file.part(offset != 0 ? offset : old_offset, size, "the DBPF index");
  const std::vector<DbpfRow> rows = read_dbpf_rows({index, "the DBPF index"}, count);
  const auto is_short = [](const DbpfRow& row) { return row.entry.key.hash >> 32 == 0; };
  const bool is_spore = options.scheme != sims_scheme && std::ranges::all_of(rows, is_short) &&
                        (major == 3 || options.scheme == spore_scheme ||
                         (archive.format == "DBPF 2.0" && index.has_at(0, "\4")));
  std::set<std::uint32_t> groups;
  for (DbpfRow row : rows) {
    if (is_spore) row.entry.scheme = spore_scheme;
    if (is_spore && row.group != 0) groups.insert(row.group);
    if (row.entry.key.hash != 0) add_member(archive, file, std::move(row.entry));
  }
  for (const std::uint32_t group : groups)
    add_entry(archive, file, {.key = {group}, .scheme = spore_scheme, .detail = "group"});
  archive.read = members_by(read_dbpf_member, file);
  read_optional(archive, "the rest of its names", [&] { add_dbpf_names(archive, file, rows); });
  return archive;
}

}  // namespace

ArchiveFormat dbpf_format() {
  return {{"package"}, {sims_scheme, spore_scheme}, read_dbpf, [](const ByteRange& file) {
            return file.has_at(0, "DBPF") && file.has_at(5, {"\0\0\0", 3});
          }};
}

}  // namespace unhash
