// Final Fantasy XIV's SqPack (.index and .index2, with the contents in .dat0 to .dat7), after
// redstrate/Physis and xivapi/SaintCoinach.
#include <fmt/core.h>

#include <set>

#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

constexpr std::string_view sqpack_scheme = "sqpack";
constexpr std::string_view sqpack_path_scheme = "sqpack-path";
constexpr std::string_view sqpack_magic{"SqPack\0\0", 8};

enum SqPackMember : std::uint8_t { sqpack_empty = 1, sqpack_ordinary = 2 };

// The PlayStation 3 is platform 1.
std::endian sqpack_order(const ByteRange& file) {
  return file.has_at(8, "\1") ? std::endian::big : std::endian::little;
}

// The .dat files have the same magic.
bool is_sqpack_index(const ByteRange& file) {
  return file.has_at(0, sqpack_magic) && file.holds(20, 4) &&
         Cursor(file, "the SqPack header", sqpack_order(file)).seek(20).u32() == 2;
}

// The PlayStation 3 has the same three fields in a locator, but in the other order.
std::uint32_t read_sqpack_locator(Cursor& row, std::endian order) {
  const std::uint32_t word = row.u32();
  return order == std::endian::little ? word : word << 4 | (word >> 28 & 7) << 1 | word >> 31;
}

ArchiveEntry sqpack_entry(std::uint64_t hash, std::string_view scheme, std::uint64_t locator) {
  const std::uint32_t dat = locator >> 1 & 7;
  return {.key = {hash},
          .scheme = scheme,
          .offset = (locator >> 4) * 128,
          .detail = fmt::format("dat{}", dat),
          .volume = dat,
          .unmeasured = true};
}

// Paths that share a hash have rows here, in clear and with their places. A locator of zero ends
// them. A `colliding` hash that has no such row is still a target.
void add_sqpack_collisions(Archive& archive, Cursor table, std::endian order,
                           std::string_view scheme, std::set<std::uint64_t> colliding) {
  constexpr std::size_t row_size = 256;
  for (limit_entries(table, table.remaining() / row_size); !table.at_end();) {
    Cursor row = table.section(row_size, "a collision");
    const std::uint64_t hash = row.integer(scheme == sqpack_scheme ? 8 : 4);
    const std::uint32_t locator = read_sqpack_locator(row.seek(8), order);
    if (locator == 0) break;
    add_name(archive, row.skip(4).text());
    archive.entries.push_back(sqpack_entry(hash, scheme, locator));
    colliding.erase(hash);
  }
  for (const std::uint64_t hash : colliding)
    archive.entries.push_back({.key = {hash}, .scheme = scheme, .detail = "collision"});
}

std::string read_sqpack_block(Cursor& member) {
  constexpr std::uint32_t marks_plain = 32000;
  const std::uint32_t stored_size = member.skip(8).u32();
  const std::uint32_t size = member.u32();
  const bool plain = stored_size == marks_plain;
  return unpack(plain ? Codec::plain : Codec::deflate,
                member.take(plain ? size : stored_size, "a block"), size);
}

void read_sqpack_member(const ByteRange& index, const ArchiveEntry& entry, const Sink& sink) {
  const ByteRange stored = companion(index, fmt::format("dat{}", entry.volume))
                               .from(entry.offset.value_or(0), "a member");
  Cursor member(stored, "a member", sqpack_order(index));
  const std::uint64_t header_size = member.u32();
  const std::uint32_t kind = member.u32();
  if (kind == sqpack_empty) return;
  if (kind != sqpack_ordinary) stored.fail(0, "models and textures are not supported");
  std::uint64_t left = member.u32();
  for (Cursor rows = member.rows(member.skip(8).u32(), 8, "the blocks"); !rows.at_end();
       rows.skip(4)) {
    const std::string block = read_sqpack_block(member.seek(header_size + rows.u32()));
    if (block.size() > left) member.fail("a member's blocks come to more than its size");
    left -= block.size();
    sink(block);
  }
  if (left > 0) member.fail("a member's blocks come to less than its size");
}

Archive read_sqpack(const ByteRange& file, const ArchiveOptions& /*options*/) {
  const std::endian order = sqpack_order(file);
  Cursor first(file, "the SqPack header", order);
  const std::uint32_t first_size = first.expect(sqpack_magic, "a SqPack file").skip(4).u32();
  if (first.skip(4).u32() != 2) file.fail(20, "this SqPack file is not an index");
  Cursor header = first.seek(first_size).section(0x130, "the index's header");
  const auto table_at = [&](std::uint64_t field, std::string_view what) {
    const std::uint32_t offset = header.seek(field).u32();
    return Cursor(file.part(offset, header.u32(), what), what, order);
  };
  const bool by_path = header.seek(0x12C).u32() == 2;
  const std::string_view scheme = by_path ? sqpack_path_scheme : sqpack_scheme;
  const std::size_t hash_size = by_path ? 4 : 8;

  Archive archive{by_path ? "SqPack index2" : "SqPack index"};
  std::set<std::uint64_t> colliding;
  Cursor table = table_at(0x08, "the table of files");
  for (limit_entries(table, table.remaining() / (2 * hash_size)); !table.at_end();
       table.skip(hash_size - 4)) {
    const std::uint64_t hash = table.integer(hash_size);
    const std::uint32_t locator = read_sqpack_locator(table, order);
    if ((locator & 1) != 0) {
      colliding.insert(hash);
    } else {
      archive.entries.push_back(sqpack_entry(hash, scheme, locator));
    }
  }
  add_sqpack_collisions(archive, table_at(0x54, "the table of collisions"), order, scheme,
                        std::move(colliding));
  table_at(0xE4, "the table of folders");  // Only to notice a truncated file.
  archive.read = members_by(read_sqpack_member, file);
  return archive;
}

}  // namespace

ArchiveFormat sqpack_format() {
  return {{"index", "index2"}, {sqpack_scheme, sqpack_path_scheme}, read_sqpack, is_sqpack_index};
}

}  // namespace unhash
