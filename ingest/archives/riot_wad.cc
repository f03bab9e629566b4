// Riot's WAD, versions 1 to 3.4, after CommunityDragon/CDTB and LeagueToolkit/league-toolkit.
#include <fmt/core.h>

#include <array>

#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"
#include "storage/records.h"

namespace unhash {
namespace {

constexpr std::string_view wad_scheme = "riot-wad";
// By an entry's type.
constexpr std::array wad_codecs = {Codec::plain, Codec::gzip, Codec::plain, Codec::zstd,
                                   Codec::zstd_and_plain};
constexpr std::uint64_t wad_link_type = 2;

ArchiveEntry read_wad_row(Cursor& table) {
  ArchiveEntry entry{{table.u64()}, wad_scheme};
  entry.offset = table.u32();
  entry.stored_size = table.u32();
  entry.size = table.u32();
  entry.storage = table.u8() & 0xF;
  if (entry.storage == wad_link_type) entry.detail = "link";
  return entry;
}

// A link holds the path of another member in clear.
void add_wad_link_target(Archive& archive, const ByteRange& link) {
  if (!link.holds(0, 4)) return;
  const std::uint32_t length = Cursor(link, "a link").u32();
  if (length <= longest_name) add_names(archive, link.peek(4, length), {"\0", 1});
}

void read_wad_member(const ByteRange& file, const ArchiveEntry& entry, const Sink& sink) {
  const ByteRange stored = stored_bytes(file, entry);
  if (entry.storage == wad_link_type) stored.fail(0, "it is only a link to another file");
  if (entry.storage >= wad_codecs.size()) refuse_method(stored, entry.storage);
  unpack(wad_codecs[entry.storage], stored, entry.size, sink);
}

Archive read_wad(const ByteRange& file, const ArchiveOptions& /*options*/) {
  Cursor header(file, "the WAD header");
  const unsigned major = header.expect("RW", "a Riot WAD").u8();
  Archive archive{fmt::format("WAD {}.{}", major, header.u8())};
  if (major < 1 || major > 3) file.fail(2, archive.format + " is not a known version");
  std::uint32_t table_offset = 272;
  std::uint32_t row_size = 32;
  header.seek(major == 1 ? 4 : major == 2 ? 96 : 268);
  if (major < 3) {
    table_offset = header.u16();
    row_size = header.u16();
    if (row_size < 24) header.fail("the header gives rows too short for an entry");
  }
  const std::uint32_t count = header.u32();
  Cursor table = header.seek(table_offset).rows(count, row_size, "the WAD table");
  for (std::uint64_t row = 0; row < count; ++row) {
    const ArchiveEntry entry = read_wad_row(table.seek(row * row_size));
    add_member(archive, file, entry);
    if (entry.storage == wad_link_type && entry.stored_size != 0) {
      add_wad_link_target(archive, stored_bytes(file, entry));
    }
  }
  archive.read = members_by(read_wad_member, file);
  return archive;
}

bool is_wad(const ByteRange& file) {
  return file.has_at(0, "RW\1") || file.has_at(0, "RW\2") || file.has_at(0, "RW\3");
}

}  // namespace

ArchiveFormat riot_wad_format() {
  return {{"wad", "client", "mobile"}, {wad_scheme}, read_wad, is_wad};
}

}  // namespace unhash
