// Sony's PSARC, after iminashi/Rocksmith2014.NET and ShadelessFox/psarc. A member is a run of
// blocks, and the first row is the list of names.
#include <fmt/core.h>

#include "ingest/archives/ciphers.h"
#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"
#include "ingest/archives/limits.h"

namespace unhash {
namespace {

constexpr std::string_view rocksmith_key =
    "\xC5\x3D\xB2\x38\x70\xA1\xA2\xF7\x1C\xAE\x64\x06\x1F\xDD\x0E\x11"
    "\x57\x30\x9D\xC8\x52\x04\xD4\xC5\xBF\xDF\x25\x09\x0D\xF2\x57\x2C";

enum PsarcFlag : std::uint8_t { psarc_upper_case = 1, psarc_encrypted = 4 };

struct PsarcBlocks {
  ByteRange file;
  std::string codec;
  std::uint64_t size = 0;
  Oodle oodle;
  std::vector<std::uint64_t> stored_before = {
      0};  // A running total, with one item more than blocks.

  // `storage` is the number of the first block.
  void read(const ArchiveEntry& entry, const Sink& sink) const {
    std::uint64_t left = entry.size.value_or(0);
    limit_unpacked_size(file, left, most_member_bytes);
    Cursor member(stored_bytes(file, entry), "a member");
    for (std::uint64_t block = entry.storage; left > 0; ++block) {
      const std::uint64_t wanted = std::min(left, size);
      const ByteRange stored = member.take(stored_size(block, wanted), "a block");
      left -= wanted;
      if (stored.size() == wanted) {
        stored.stream(sink);
      } else if (codec == "oodl") {
        sink(oodle.unpack(stored, wanted));
      } else {
        unpack(codec == "zlib" ? Codec::zlib : Codec::lzma, stored, wanted, sink);
      }
    }
  }

  // A full block that is plain is listed with the size of any block, even if it is a member's last.
  std::uint64_t stored_size(std::uint64_t block, std::uint64_t wanted) const {
    const std::uint64_t listed = stored_before[block + 1] - stored_before[block];
    return listed == size ? wanted : listed;
  }
};

ArchiveEntry read_psarc_row(Cursor row, std::string_view scheme, const PsarcBlocks& blocks) {
  ArchiveEntry entry{{row.u64(), row.u64()}, scheme};
  const std::uint64_t first = entry.storage = row.u32();
  const std::uint64_t size = row.integer(5);
  entry.size = size;
  entry.offset = row.integer(5);
  entry.stored_size = 0;
  if (size == 0) return entry;
  const std::uint64_t last = first + (size - 1) / blocks.size;
  if (last + 1 >= blocks.stored_before.size()) row.fail("a member's blocks do not exist");
  entry.stored_size = blocks.stored_before[last] - blocks.stored_before[first] +
                      blocks.stored_size(last, (size - 1) % blocks.size + 1);
  return entry;
}

Archive read_psarc(const ByteRange& file, const ArchiveOptions& options) {
  Cursor header(file, "the PSARC header", std::endian::big);
  const unsigned major = header.expect("PSAR", "a PSARC").u16();
  Archive archive{fmt::format("PSARC {}.{}", major, header.u16())};
  PsarcBlocks blocks{file, std::string(header.bytes(4)), 0, options.oodle};
  if (blocks.codec != "zlib" && blocks.codec != "lzma" && blocks.codec != "oodl")
    file.fail(8, "its compression is not known");
  const std::uint64_t table_end = header.u32();
  const std::uint32_t row_size = header.u32();
  const std::uint32_t count = header.u32();
  blocks.size = header.u32();
  if (row_size < 30 || blocks.size == 0 || table_end < 32)
    header.fail("the header's sizes are too small");
  const std::uint32_t flags = header.u32();
  ByteRange index = header.take(table_end - 32, "the PSARC table");
  if ((flags & psarc_encrypted) != 0)
    index = index.decoded("decrypted", decrypt_aes_cfb(rocksmith_key, index.bytes()));

  Cursor sizes(index, "the PSARC table", std::endian::big);
  Cursor rows = sizes.rows(count, row_size, "the PSARC table");
  const std::size_t width = blocks.size <= 1 << 16 ? 2 : blocks.size <= 1 << 24 ? 3 : 4;
  for (limit_entries(sizes, sizes.remaining() / width); sizes.remaining() >= width;) {
    const std::uint64_t size = sizes.integer(width);
    blocks.stored_before.push_back(blocks.stored_before.back() + (size == 0 ? blocks.size : size));
  }
  const std::string_view scheme = (flags & psarc_upper_case) != 0 ? "psarc-upper" : "psarc";
  while (!rows.at_end())
    add_member(archive, file, read_psarc_row(rows.section(row_size, "a row"), scheme, blocks));
  archive.read = members_by(&PsarcBlocks::read, std::move(blocks));
  if (count == 0) return archive;
  read_optional(archive, "its names", [&] {
    add_names(archive, contents_of(archive, file, archive.entries[0]), {"\n\0", 2});
  });
  archive.entries.erase(archive.entries.begin());
  return archive;
}

}  // namespace

ArchiveFormat psarc_format() {
  return {{"psarc"}, {"psarc", "psarc-upper"}, read_psarc, has_mark({"PSAR\0", 5})};
}

}  // namespace unhash
