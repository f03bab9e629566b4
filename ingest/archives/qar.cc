// The Fox Engine's QAR (.dat), version 1, after Atvaark/GzsTool and unknown321/datfpk.
#include <fmt/core.h>

#include <array>

#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

constexpr std::string_view qar_scheme = "fox";
constexpr std::array<std::uint32_t, 4> qar_masks = {0x41441043, 0x11C22050, 0xD05608C3, 0x532C7319};
constexpr std::array<std::uint64_t, 4> qar_member_masks = {0x65229958BB8ADEDB, 0x8812130208453206,
                                                           0x2C02F10C4C344955, 0xF38185834887F823};

// A row of the table has only 40 bits of the hash, so each member's own header is read.
ArchiveEntry read_qar_header(const ByteRange& file, std::uint64_t offset) {
  constexpr std::uint64_t size = 32;
  Cursor header(file.part(offset, size, "a member's header"), "a member's header");
  const std::uint64_t hash = header.u64() ^ qar_masks[0] * std::uint64_t{0x1'0000'0001};
  return {
      {hash}, qar_scheme, offset + size, header.u32() ^ qar_masks[1], header.u32() ^ qar_masks[2]};
}

// The second cipher xors whole words with a linear congruential generator, whose key is in the
// head.
ByteRange decrypt_qar_member(const ByteRange& encrypted, std::uint64_t head_size) {
  const std::uint32_t key = Cursor(encrypted, "a member").skip(4).u32();
  std::string bytes = encrypted.from(head_size, "a member").bytes();
  std::uint32_t mask = key | (key ^ 25974) << 16;
  for (std::size_t at = 0; at < bytes.size() / 4 * 4; ++at) {
    bytes[at] ^= static_cast<char>(mask >> 8 * (at % 4));
    if (at % 4 == 3) mask = 278 * key + 48828125 * mask;
  }
  return encrypted.decoded("decrypted", std::move(bytes));
}

void read_qar_member(const ByteRange& file, const ArchiveEntry& entry, const Sink& sink) {
  const ByteRange stored = stored_bytes(file, entry);
  const ByteRange bytes = unmasked(stored, [hash = entry.key.hash](std::uint64_t offset) {
    return qar_member_masks[(hash + offset / 8 * 8 / 11) % 4] >> 8 * (offset % 8);
  });
  const Codec codec = entry.size == entry.stored_size ? Codec::plain : Codec::zlib;
  const bool has_long_head = bytes.has_at(0, "\xE6\xEF\xF8\xE3");
  if (!has_long_head && !bytes.has_at(0, "\xE6\xEF\xF8\xA0"))
    return unpack(codec, bytes, entry.size, sink);
  const ByteRange decrypted = decrypt_qar_member(bytes, has_long_head ? 16 : 8);
  unpack(codec, decrypted, codec == Codec::plain ? decrypted.size() : entry.size, sink);
}

Archive read_qar(const ByteRange& file, const ArchiveOptions& /*options*/) {
  Cursor header(file, "the QAR header");
  const std::uint32_t flags = header.expect("SQAR", "a Fox QAR").u32() ^ qar_masks[0];
  const std::uint32_t count = header.u32() ^ qar_masks[1];
  const std::uint32_t version = header.seek(24).u32() ^ qar_masks[0];
  Archive archive{fmt::format("QAR {}", version)};
  if (version != 1) file.fail(24, archive.format + " is not a supported version");
  const std::uint64_t block_size = (flags & 0x800) != 0 ? 4096 : 1024;
  Cursor table = header.skip(4).rows(count, 8, "the QAR table");
  for (std::uint64_t row = 0; row < count; ++row) {
    const std::uint32_t mask = qar_masks[(row + table.skip(4).position() / 5) % 4];
    add_member(archive, file, read_qar_header(file, ((table.u32() ^ mask) >> 8) * block_size));
  }
  archive.read = members_by(read_qar_member, file);
  return archive;
}

}  // namespace

ArchiveFormat qar_format() {
  return {{"qar"}, {qar_scheme}, read_qar, has_mark("SQAR")};
}

}  // namespace unhash
