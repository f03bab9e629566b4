// Bethesda's BA2, after Ryan-rsm-McKenzie/bsa-rs. A member is a run of chunks, and a texture is
// stored without its DDS header.
#include <fmt/core.h>

#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"
#include "ingest/archives/limits.h"

namespace unhash {
namespace {

constexpr std::string_view ba2_scheme = "ba2";
constexpr std::uint32_t ba2_chunk_end = 0xBAADF00D;
constexpr std::size_t dds_header_size = 148;

struct Ba2Chunk {
  ByteRange stored;
  std::uint32_t size = 0;
  bool packed = false;
};

struct Ba2Row {
  Key key;
  std::string dds_header;  // Empty unless it is a texture.
  std::vector<Ba2Chunk> chunks;
};

// With the DX10 extension, which takes the row's DXGI format as it is.
std::string dds_header_from(Cursor& row) {
  const std::uint32_t height = row.u16();
  const std::uint32_t width = row.u16();
  const std::uint32_t levels = row.u8();
  const std::uint32_t format = row.u8();
  const bool cube = (row.u16() & 1) != 0;
  std::string header(dds_header_size, '\0');
  const auto put = [&](std::size_t offset, std::initializer_list<std::uint32_t> words) {
    for (const std::uint32_t word : words) {
      for (int shift = 0; shift < 32; shift += 8)
        header[offset++] = static_cast<char>(word >> shift);
    }
  };
  header.replace(0, 4, "DDS ").replace(84, 4, "DX10");
  put(4, {124, 0x21007, height, width, 0, 0, levels});  // The flags say which fields are set.
  put(76, {32, 4});                                     // The format has a four-letter code.
  put(108, {0x401008, cube ? 0xFE00U : 0});             // A texture with levels; all six faces.
  put(128, {format, 3, cube ? 4U : 0, 1});              // Two dimensions; a cube; one of them.
  return header;
}

Ba2Row read_ba2_row(const ByteRange& file, Cursor& table, bool textures) {
  const std::uint32_t stem = table.u32();
  const std::uint32_t extension = table.u32();
  Ba2Row row{{table.integer(4) << 32 | stem, extension}};
  const std::size_t count = table.skip(1).u8();
  if (table.u16() != (textures ? 24 : 16))
    file.fail(table.position() - 2, "a row's head has the wrong size");
  if (textures) row.dds_header = dds_header_from(table);
  while (row.chunks.size() < count) {
    const std::uint64_t offset = table.u64();
    const std::uint32_t packed_size = table.u32();
    const std::uint32_t size = table.u32();
    if (table.skip(textures ? 4 : 0).u32() != ba2_chunk_end)
      file.fail(table.position() - 4, "a chunk's row lacks its end mark");
    const std::uint32_t stored_size = packed_size != 0 ? packed_size : size;
    row.chunks.push_back({file.part(stored_size == 0 ? 0 : offset, stored_size, "a member"), size,
                          packed_size != 0});
  }
  return row;
}

// `storage` is where its row starts.
ArchiveEntry ba2_entry(const Ba2Row& row, std::uint64_t position) {
  ArchiveEntry entry{row.key, ba2_scheme, {}, 0, row.dds_header.size(), "", position};
  if (!row.chunks.empty()) entry.offset = row.chunks[0].stored.start();
  for (const Ba2Chunk& chunk : row.chunks) {
    *entry.stored_size += chunk.stored.size();
    *entry.size += chunk.size;
  }
  return entry;
}

void add_ba2_names(Archive& archive, Cursor names) {
  for (std::size_t i = 0; i < archive.entries.size(); ++i)
    add_name(archive, names.bytes(names.u16()));
}

Archive read_ba2(const ByteRange& file, const ArchiveOptions& /*options*/) {
  Cursor table(file, "the BA2 index");
  const std::uint32_t version = table.expect("BTDX", "a BA2 archive").u32();
  Archive archive{fmt::format("BA2 {}", version)};
  if (version == 0 || (version > 3 && version < 7) || version > 8)
    file.fail(4, archive.format + " is not a known version");
  const bool textures = table.bytes(4) == "DX10";
  if (!textures && !file.has_at(8, "GNRL"))
    file.fail(8, "only the kinds GNRL and DX10 are supported");
  const std::uint32_t count = table.u32();
  limit_entries(table, count);
  const std::uint64_t names_offset = table.u64();
  if (version == 2 || version == 3) table.skip(8);
  const Codec codec = version == 3 && table.u32() == 3 ? Codec::lz4 : Codec::zlib;
  while (archive.entries.size() < count) {
    const std::uint64_t position = table.position();
    archive.entries.push_back(ba2_entry(read_ba2_row(file, table, textures), position));
  }
  if (names_offset != 0) {
    read_optional(archive, "the rest of its names", [&] {
      add_ba2_names(archive, {file.from(names_offset, "the list of names"), "the list of names"});
    });
  }
  archive.read = [=](const ArchiveEntry& entry, std::string_view, const Sink& sink) {
    limit_unpacked_size(file, entry.size.value_or(0), most_member_bytes);
    const Ba2Row row =
        read_ba2_row(file, Cursor(file, "the BA2 index").seek(entry.storage), textures);
    sink(row.dds_header);
    for (const Ba2Chunk& chunk : row.chunks)
      unpack(chunk.packed ? codec : Codec::plain, chunk.stored, chunk.size, sink);
  };
  return archive;
}

}  // namespace

ArchiveFormat ba2_format() {
  return {{"ba2"}, {ba2_scheme}, read_ba2, has_mark("BTDX")};
}

}  // namespace unhash
