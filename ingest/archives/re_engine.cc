// Capcom's RE Engine PAK, versions 2.0 and 4.x, after Ekey/REE.PAK.Tool and eigeen/ree-pak-rs.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "ingest/archives/ciphers.h"
#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"
#include "ingest/archives/limits.h"

namespace unhash {
namespace {

constexpr std::string_view pak_scheme = "re-engine";
constexpr std::string_view pak_modulus =
    "E36B2D353ECF71C61E23F31B95C491B06545CDD3E8E08B35A8B9AFE69A59E3EC"
    "072074FC26D6624BD2D62DB6C4BA7B1C9D4440C471EAAD908BB78CED23AC2B06"
    "96671706DFE8EB653613938CC0A23EA1A55D89216D01B63950AE8ADD7B29E789"
    "1CD9DAEE2CABFC2677BA9334D17CF97110D82133D21675D43BFD237CC1F80B7D";

// What follows the table.
enum PakFeature : std::uint16_t {
  nine_more_bytes = 0x04,
  table_key = 0x08,
  four_more_bytes = 0x10,
  chunk_table = 0x20,
  remap_table = 0x40,
  known_features = 0x7C,
};

enum PakAttribute : std::uint32_t {
  compression_bits = 0xF,
  encryption_bits = 0xFF0000,
  offset_is_chunk = 0x1000000,
};

// Each chunk unpacks to `size` bytes, and a member is a run of them.
struct PakChunks {
  struct Chunk {
    std::uint64_t offset = 0;
    std::uint32_t stored_size = 0;
  };
  std::uint32_t size = 0;
  std::vector<Chunk> rows;
};

PakChunks read_pak_chunks(const ByteRange& file, Cursor& cursor) {
  PakChunks chunks{cursor.u32()};
  Cursor table = cursor.rows(cursor.u32(), 8, "the chunk table");
  while (!table.at_end()) {
    constexpr int offset_bits = 42;
    const std::uint64_t row = table.u64();
    const std::uint64_t offset = row % (std::uint64_t{1} << offset_bits);
    const auto stored_size = static_cast<std::uint32_t>(row >> offset_bits);
    // A last chunk that is not compressed may be shorter than it says.
    file.part(offset, stored_size == chunks.size ? 0 : stored_size, "a chunk");
    chunks.rows.push_back({offset, stored_size});
  }
  return chunks;
}

ByteRange decrypt_pak_table(const ByteRange& table, std::string_view key_block) {
  const std::string key = apply_rsa({std::string(pak_modulus)}, key_block, std::endian::little, 32);
  std::string bytes = table.bytes();
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] ^= static_cast<char>(i + key[i % 32] * key[i % 29]);
  }
  return table.decoded("decrypted", std::move(bytes));
}

ArchiveEntry read_short_pak_row(Cursor& table) {
  ArchiveEntry entry{{}, pak_scheme, table.u64()};
  entry.size = entry.stored_size = table.u64();
  entry.key.hash = table.u64();
  return entry;
}

ArchiveEntry read_long_pak_row(Cursor& table) {
  ArchiveEntry entry{{table.u64()}, pak_scheme, table.u64(), table.u64(), table.u64()};
  entry.storage = table.u64();
  table.skip(8);
  return entry;
}

void read_chunked_pak_member(const ByteRange& file, const PakChunks& chunks,
                             const ArchiveEntry& entry, const Sink& sink) {
  std::uint64_t left = entry.size.value_or(0);
  limit_unpacked_size(file, left, most_member_bytes);
  for (std::uint64_t i = entry.offset.value_or(0); left > 0; ++i) {
    if (i >= chunks.rows.size()) file.fail(0, fmt::format("there is no chunk {}", i));
    const auto [offset, stored_size] = chunks.rows[i];
    const bool plain = stored_size == chunks.size;
    const std::uint64_t needed = plain ? std::min<std::uint64_t>(left, stored_size) : stored_size;
    unpack(plain ? Codec::plain : Codec::zstd, file.part(offset, needed, "a chunk"), std::nullopt,
           [&](std::string_view piece) {
             piece = piece.substr(0, left);
             left -= piece.size();
             sink(piece);
           });
  }
}

void read_pak_member(const ByteRange& file, const ArchiveEntry& entry, const Sink& sink) {
  constexpr std::array codecs = {Codec::plain, Codec::deflate, Codec::zstd};
  const ByteRange stored = stored_bytes(file, entry);
  const std::uint64_t compression = entry.storage & compression_bits;
  if ((entry.storage & encryption_bits) != 0) stored.fail(0, "its contents are encrypted");
  if (compression >= codecs.size()) refuse_method(stored, compression);
  unpack(codecs[compression], stored, entry.size, sink);
}

Archive read_pak(const ByteRange& file, const ArchiveOptions& /*options*/) {
  Cursor header(file, "the PAK header");
  const unsigned major = header.expect("KPKA", "an RE Engine PAK").u8();
  const unsigned minor = header.u8();
  Archive archive{fmt::format("PAK {}.{}", major, minor)};
  if (major != 2 && major != 4) file.fail(4, archive.format + " is not a known version");
  const bool short_rows = major == 2 && minor == 0;
  const std::uint16_t features = header.u16();
  if (const unsigned unknown = features & ~known_features)
    file.fail(6, fmt::format("the PAK has flags that are not known: {:#x}", unknown));
  const std::uint64_t count = header.u32();
  limit_entries(header, count);
  ByteRange rows = header.skip(4).take(count * (short_rows ? 24 : 48), "the PAK table");
  if ((features & four_more_bytes) != 0) header.skip(4);
  if ((features & nine_more_bytes) != 0) header.skip(9);
  if ((features & remap_table) != 0) header.rows(header.u64(), 16, "the remap table");
  if ((features & table_key) != 0) rows = decrypt_pak_table(rows, header.bytes(128));
  PakChunks chunks = (features & chunk_table) != 0 ? read_pak_chunks(file, header) : PakChunks{};

  for (Cursor table(rows, "the PAK table"); !table.at_end();) {
    ArchiveEntry entry = short_rows ? read_short_pak_row(table) : read_long_pak_row(table);
    if ((entry.storage & offset_is_chunk) == 0) {
      add_member(archive, file, std::move(entry));
    } else {
      entry.detail = "offset is a chunk number";
      archive.entries.push_back(std::move(entry));
    }
  }
  archive.read = [file, chunks = std::move(chunks)](const ArchiveEntry& entry, std::string_view,
                                                    const Sink& sink) {
    if ((entry.storage & offset_is_chunk) == 0) return read_pak_member(file, entry, sink);
    read_chunked_pak_member(file, chunks, entry, sink);
  };
  return archive;
}

}  // namespace

ArchiveFormat re_engine_format() {
  return {{"pak"}, {pak_scheme}, read_pak, has_mark("KPKA")};
}

}  // namespace unhash
