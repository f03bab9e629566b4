// Jagex's .jag and .mem, after openrs2/openrs2. Either the whole is compressed or each member is.
#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

constexpr std::string_view jagex_scheme = "jagex";
constexpr std::string_view bzip2_block_magic = "1AY&SY";
constexpr std::uint64_t jagex_header_size = 6;

// Offsets count from the start of `body`.
void add_jagex_entries(Archive& archive, const ByteRange& body) {
  Cursor cursor(body, "the Jagex table", std::endian::big);
  for (Cursor table = cursor.rows(cursor.u16(), 10, "the Jagex table"); !table.at_end();) {
    ArchiveEntry entry{{table.u32()}, jagex_scheme, cursor.position()};
    entry.size = table.u24();
    entry.stored_size = cursor.take(table.u24(), "a member").size();
    archive.entries.push_back(std::move(entry));
  }
  if (!cursor.at_end()) cursor.fail("not a Jagex archive: its members do not fill it");
}

Archive read_jagex(const ByteRange& file, const ArchiveOptions& /*options*/) {
  Cursor header(file, "the Jagex header", std::endian::big);
  const std::uint32_t size = header.u24();
  ByteRange body = header.take(header.u24(), "the Jagex archive");
  const bool packed_whole = size != body.size();
  if (packed_whole) body = body.decoded("unpacked", unpack(Codec::headless_bzip2, body, size));
  Archive archive{"Jagex"};
  add_jagex_entries(archive, body);
  archive.read = [=](const ArchiveEntry& entry, std::string_view, const Sink& sink) {
    const ByteRange stored = stored_bytes(body, entry);
    const bool packed =
        entry.size != entry.stored_size || (!packed_whole && stored.has_at(0, bzip2_block_magic));
    unpack(packed ? Codec::headless_bzip2 : Codec::plain, stored, entry.size, sink);
  };
  return archive;
}

bool is_credible_jagex(const ByteRange& file, const Archive& archive) {
  if (has_extension(file, jagex_format().extensions)) return true;
  return !archive.entries.empty() &&
         file.has_at(jagex_header_size + archive.entries[0].offset.value_or(0), bzip2_block_magic);
}

}  // namespace

ArchiveFormat jagex_format() {
  return {{"jag", "mem"},
          {jagex_scheme},
          read_jagex,
          has_mark(bzip2_block_magic, jagex_header_size),
          is_credible_jagex};
}

}  // namespace unhash
