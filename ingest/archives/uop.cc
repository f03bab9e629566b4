// Ultima Online's UOP, after ClassicUO/ClassicUO. The index is a chain of blocks.
#include <fmt/core.h>

#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

constexpr std::string_view uop_scheme = "uop";
constexpr std::string_view uop_magic{"MYP\0", 4};

void add_uop_row(Archive& archive, const ByteRange& file, Cursor& rows) {
  const std::uint64_t offset = rows.u64();
  ArchiveEntry entry{{}, uop_scheme, offset + rows.u32(), rows.u32(), rows.u32()};
  entry.key.hash = rows.u64();
  entry.storage = rows.skip(4).u16();
  if (offset != 0) add_member(archive, file, std::move(entry));
}

Archive read_uop(const ByteRange& file, const ArchiveOptions& /*options*/) {
  Cursor index(file, "the UOP index");
  Archive archive{fmt::format("UOP {}", index.expect(uop_magic, "a UOP archive").u32())};
  std::uint64_t bytes_read = 0;
  for (std::uint64_t block = index.skip(4).u64(); block != 0;) {
    const std::uint32_t count = index.seek(block).u32();
    block = index.u64();
    Cursor rows = index.rows(count, 34, "a block of the index");
    bytes_read += 12 + rows.remaining();
    if (bytes_read > file.size()) rows.fail("the blocks run in a circle");
    limit_entries(rows, bytes_read / 34);
    while (!rows.at_end()) add_uop_row(archive, file, rows);
  }
  archive.read = [file](const ArchiveEntry& entry, std::string_view, const Sink& sink) {
    const ByteRange stored = stored_bytes(file, entry);
    if (entry.storage == 0) return stored.stream(sink);
    if (entry.storage != 1) refuse_method(stored, entry.storage);
    unpack(Codec::zlib, stored, entry.size, sink);
  };
  return archive;
}

}  // namespace

ArchiveFormat uop_format() {
  return {{"uop"}, {uop_scheme}, read_uop, has_mark(uop_magic)};
}

}  // namespace unhash
