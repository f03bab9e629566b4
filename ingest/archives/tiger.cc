// Crystal Dynamics' .tiger, after arcusmaximus/TrRebootModTools and gibbed/Gibbed.CrystalDynamics.
// NAME.000.tiger has the index, and the contents lie in it and in NAME.001.tiger and so on.
#include <fmt/core.h>

#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"
#include "ingest/archives/limits.h"

namespace unhash {
namespace {

// An entry's `volume` is the number of its part, or this.
constexpr std::uint32_t in_another_tiger = 1 << 16;

// A hash repeats for each locale that has its own contents.
ArchiveEntry read_tiger_row(Cursor& table, std::uint32_t version, std::uint32_t own_id) {
  const std::size_t width = version == 5 ? 8 : 4;
  ArchiveEntry entry{{table.integer(width)}, version == 5 ? "tiger-64" : "tiger-32"};
  const std::uint64_t locale = table.integer(width);
  if (locale != ~std::uint64_t{0} >> (64 - 8 * width))
    entry.detail = fmt::format("locale {:x}", locale);
  entry.size = entry.stored_size = table.u32();
  std::uint32_t id = 0;
  if (version == 3) {
    const std::uint32_t place = table.u32();
    entry.volume = place & 0xF;
    id = place >> 4 & 0x7F;
    entry.offset = place & ~0x7FFU;
  } else {
    if (const std::uint32_t stored_size = table.u32()) entry.stored_size = stored_size;
    entry.volume = table.u16();
    id = version == 4 ? table.u16() : table.u8();
    if (version == 5) id |= table.u8() << 16;
    entry.offset = table.u32();
  }
  if (id != own_id) entry.volume = in_another_tiger;
  return entry;
}

// After a table, chunks that each start at a multiple of 16.
void unpack_cdrm(Cursor member, const Sink& sink) {
  const std::uint32_t count = member.seek(8).u32();
  std::uint64_t total = 0;
  for (Cursor rows = member.skip(4).rows(count, 8, "the table of chunks"); !rows.at_end();) {
    const std::uint32_t size = rows.u32() >> 8;
    const ByteRange stored = member.skip(-member.position() % 16).take(rows.u32(), "a chunk");
    limit_unpacked_size(stored, total += size, most_member_bytes);
    unpack(stored.size() == size ? Codec::plain : Codec::zlib, stored, size, sink);
  }
}

void read_tiger_member(const ByteRange& file, std::endian order, const ArchiveEntry& entry,
                       const Sink& sink) {
  if (entry.volume == in_another_tiger) file.fail(0, "its contents lie in another archive");
  const std::string stem = std::filesystem::path(file.name()).stem().stem().string();
  const ByteRange part =
      entry.volume == 0 ? file : file.beside(fmt::format("{}.{:03}.tiger", stem, entry.volume));
  const std::uint64_t offset = entry.offset.value_or(0);
  if (entry.stored_size == 0) return;
  if (!part.has_at(offset, "CDRM")) return stored_bytes(part, entry).stream(sink);
  unpack_cdrm({part.from(offset, "a member"), "a member", order}, sink);
}

// A row may give only the unpacked size.
bool is_packed_past_the_end(const ByteRange& file, const ArchiveEntry& entry) {
  const std::uint64_t offset = entry.offset.value_or(0);
  return !file.holds(offset, entry.stored_size.value_or(0)) && entry.stored_size == entry.size &&
         file.has_at(offset, "CDRM");
}

Archive read_tiger(const ByteRange& file, const ArchiveOptions& /*options*/) {
  const std::endian order = file.has_at(4, {"\0", 1}) ? std::endian::big : std::endian::little;
  Cursor header(file, "the tiger header", order);
  const std::uint32_t version =
      header.expect(file.has_at(0, "SFAT") ? "SFAT" : "TAFS", "a tiger archive").u32();
  Archive archive{fmt::format("tiger {}", version)};
  if (version < 3 || version > 5) file.fail(4, archive.format + " is not a known version");
  const std::uint32_t count = header.skip(4).u32();
  std::uint32_t id = header.u32();
  // The archives of a game's languages share an id, and differ in a sub-id.
  if (version == 5) id |= header.u32() << 16;
  header.skip(32);
  for (Cursor table = header.rows(count, 8 * (version - 1), "the tiger table"); !table.at_end();) {
    ArchiveEntry entry = read_tiger_row(table, version, id);
    if (entry.volume == 0 && !is_packed_past_the_end(file, entry)) {
      add_member(archive, file, std::move(entry));
    } else {
      archive.entries.push_back(std::move(entry));
    }
  }
  archive.read = members_by(read_tiger_member, file, order);
  return archive;
}

bool is_tiger(const ByteRange& file) {
  return (file.has_at(0, "TAFS") || file.has_at(0, "SFAT")) && file.has_at(5, {"\0\0", 2});
}

}  // namespace

ArchiveFormat tiger_format() {
  return {{"tiger"}, {"tiger-32", "tiger-64"}, read_tiger, is_tiger};
}

}  // namespace unhash
