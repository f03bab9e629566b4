// Avalanche's TAB (Just Cause 2 to 4 and Mad Max, with the contents in .arc), after
// aaronkirkham/ava-format-lib and gibbed's Gibbed.Avalanche and Gibbed.MadMax. The rows run to the
// end of the file.
#include <array>
#include <map>

#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

constexpr std::string_view tab_scheme = "avalanche";
constexpr std::string_view tab_magic{"TAB\0", 4};
constexpr std::uint32_t oldest_tab_alignment = 0x800;

enum TabMethod : std::uint8_t { tab_plain = 0, tab_zlib = 1, tab_oodle = 4 };

void unpack_tab_piece(const ByteRange& stored, std::uint64_t size, unsigned method,
                      const Oodle& oodle, const Sink& sink) {
  if (method == tab_plain || stored.size() == size) return stored.stream(sink);
  if (method == tab_zlib) return unpack(Codec::zlib, stored, size, sink);
  if (method != tab_oodle) refuse_method(stored, method);
  sink(oodle.unpack(stored, size));
}

// `storage` has the first block in its low 16 bits, where 0 means one piece, and then the method.
void read_tab_member(const ByteRange& file, Cursor blocks, const Oodle& oodle,
                     const ArchiveEntry& entry, const Sink& sink) {
  const ByteRange stored = stored_bytes(companion(file, "arc"), entry);
  const std::uint64_t first_block = entry.storage & 0xFFFF;
  const unsigned method = entry.storage >> 16 & 0xFF;
  std::uint64_t left = entry.size.value_or(0);
  if (first_block == 0 || method == tab_plain)
    return unpack_tab_piece(stored, left, method, oodle, sink);
  blocks.seek(first_block * 8);
  for (Cursor pieces(stored, "a member"); !pieces.at_end();) {
    const ByteRange piece = pieces.take(blocks.u32(), "a block");
    const std::uint32_t size = blocks.u32();
    if (size > left) blocks.fail("a member's blocks come to more than its size");
    left -= size;
    unpack_tab_piece(piece, size, method, oodle, sink);
  }
  if (left > 0) blocks.fail("a member's blocks come to less than its size");
}

// Only their alignment tells the oldest rows from those of Mad Max, whose tables start alike.
Archive read_short_tab_rows(const ByteRange& file, Cursor table, bool oldest) {
  Archive archive{oldest ? "TAB, Just Cause 2" : "TAB, Just Cause 3"};
  for (limit_entries(table, table.remaining() / 12); !table.at_end();) {
    ArchiveEntry entry{{table.u32()}, oldest ? "just-cause-2" : tab_scheme, table.u32()};
    if (oldest && *entry.offset % oldest_tab_alignment != 0)
      table.fail("not a TAB of Just Cause 2: a member is not aligned");
    entry.size = entry.stored_size = table.u32();
    archive.entries.push_back(std::move(entry));
  }
  archive.read = members_by(read_tab_member, file, table, Oodle());
  return archive;
}

// A packed member is one stream, or chunks that each give where they start: unpacked, and as
// stored.
void read_mad_max_member(const ByteRange& file, const std::map<Key, Cursor>& chunk_lists,
                         const ArchiveEntry& entry, const Sink& sink) {
  const ByteRange stored = stored_bytes(companion(file, "arc"), entry);
  if (entry.size == entry.stored_size) return stored.stream(sink);
  const auto list = chunk_lists.find(entry.key);
  std::uint64_t done = 0;
  std::uint64_t start = 0;
  for (Cursor chunks = list != chunk_lists.end() ? list->second : Cursor(stored.part(0, 0, ""), "");
       done < entry.size;) {
    const std::uint64_t end = chunks.at_end() ? entry.size.value_or(0) : chunks.u32();
    if (end < done || end > entry.size) chunks.fail("a member's chunks are out of order");
    if (end > done) unpack(Codec::deflate, stored.from(start, "a chunk"), end - done, sink);
    done = end;
    if (!chunks.at_end()) start = chunks.u32();
  }
}

Archive read_mad_max_rows(const ByteRange& file, Cursor table) {
  Archive archive{"TAB, Mad Max"};
  std::map<Key, Cursor> chunk_lists;
  const std::uint32_t count = table.u32();
  limit_entries(table, count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const Key key{table.u32()};
    chunk_lists.emplace(key, table.rows(table.u32(), 8, "a list of chunks"));
  }
  for (limit_entries(table, table.remaining() / 16); !table.at_end();) {
    archive.entries.push_back({{table.u32()}, "mad-max", table.u32(), table.u32(), table.u32()});
    if (archive.entries.back().offset.value_or(0) % oldest_tab_alignment != 0)
      table.fail("not a TAB of Mad Max: a member is not aligned");
  }
  archive.read = members_by(read_mad_max_member, file, std::move(chunk_lists));
  return archive;
}

Archive read_long_tab_rows(const ByteRange& file, const Oodle& oodle) {
  Archive archive{"TAB, Just Cause 4"};
  Cursor table(file, "the TAB table");
  const Cursor blocks = table.rows(table.seek(24).u32(), 8, "the table of blocks");
  for (limit_entries(table, table.remaining() / 20); !table.at_end();) {
    archive.entries.push_back(
        {{table.u32()}, tab_scheme, table.u32(), table.u32(), table.u32(), "", table.u24()});
    table.skip(1);
  }
  archive.read = members_by(read_tab_member, file, blocks, oodle);
  return archive;
}

// Just Cause 3 and 4 have the same version. Where the one has its first hash the other has zero, as
// a rule; otherwise its rows must fit, and have methods that exist.
bool has_long_tab_rows(const ByteRange& file) {
  if (file.has_at(12, {"\0\0\0\0", 4})) return true;
  if (!file.holds(24, 4)) return false;
  Cursor table(file, "the TAB table");
  const std::uint64_t blocks_size = 8 * table.seek(24).integer(4);
  if (blocks_size >= table.remaining() || table.skip(blocks_size).remaining() % 20 != 0)
    return false;
  for (; !table.at_end(); table.skip(1)) {
    if (table.skip(18).u8() > tab_oodle) return false;
  }
  return true;
}

Archive read_tab(const ByteRange& file, const ArchiveOptions& options) {
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    Cursor table(file, "the TAB table", order);
    if (table.u32() != oldest_tab_alignment) continue;
    return first_sound_reading(std::array{false, true}, [&](bool mad_max) {
      return mad_max ? read_mad_max_rows(file, table) : read_short_tab_rows(file, table, true);
    });
  }
  Cursor table(file, "the TAB table");
  if (table.expect(tab_magic, "an Avalanche TAB").u16() != 2 || table.u16() != 1)
    file.fail(4, "this is not a known version of TAB");
  table.skip(4);
  return has_long_tab_rows(file) ? read_long_tab_rows(file, options.oodle)
                                 : read_short_tab_rows(file, table, false);
}

}  // namespace

ArchiveFormat avalanche_format() {
  return {{"tab"},
          {tab_scheme, "just-cause-2", "mad-max"},
          read_tab,
          has_mark(tab_magic),
          [](const ByteRange& file, const Archive&) { return has_extension(file, {"tab"}); }};
}

}  // namespace unhash
