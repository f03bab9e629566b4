// Nintendo's SARC, after zeldamods/oead: bare, or wrapped whole in Yaz0 or zstd.
#include <fmt/core.h>

#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"
#include "ingest/archives/lz77.h"

namespace unhash {
namespace {

constexpr std::string_view sarc_scheme = "sarc";
constexpr std::string_view sarc_magic = "SARC";

bool is_sarc_in_yaz0(const ByteRange& file) {
  return file.has_at(0, "Yaz0") && file.has_at(17, sarc_magic);
}

bool is_sarc_in_zstd(const ByteRange& file) {
  return file.has_at(0, zstd_magic) && unpack_stream(Codec::zstd, file, 4).bytes == sarc_magic;
}

ByteRange unwrap_sarc(const ByteRange& file) {
  if (is_sarc_in_yaz0(file)) {
    const std::uint32_t size = Cursor(file, "the Yaz0 header", std::endian::big).skip(4).u32();
    return file.decoded("unpacked", unpack_yaz0(file.from(16, "the Yaz0 data"), size));
  }
  if (is_sarc_in_zstd(file))
    return file.decoded("unpacked", unpack(Codec::zstd, file, std::nullopt));
  return file;
}

Archive read_sarc(const ByteRange& wrapped, const ArchiveOptions& /*options*/) {
  const ByteRange file = unwrap_sarc(wrapped);
  const std::endian order = file.has_at(6, "\xFE\xFF") ? std::endian::big : std::endian::little;
  Cursor header(file, "the SARC header", order);
  const std::uint64_t data_offset = header.expect(sarc_magic, "a SARC archive").skip(8).u32();
  const std::uint16_t count = header.skip(4).expect("SFAT", "a SARC archive").skip(2).u16();
  Archive archive{"SARC"};
  if (const std::uint32_t multiplier = header.u32(); multiplier != 101) {
    archive.warnings.push_back(fmt::format(
        "{}: its hashes multiply by {}, not 101; give the `scheme` option a file that does so",
        wrapped.name(), multiplier));
  }
  Cursor table = header.rows(count, 16, "the SARC table");
  const std::uint64_t names_offset = header.expect("SFNT", "a SARC archive").skip(4).position();
  while (!table.at_end()) {
    const Key key{table.u32()};
    const std::uint64_t name_field = table.u32();
    if (name_field != 0)
      add_name(archive, header.seek(names_offset + (name_field & 0xFFFFFF) * 4).text());
    const std::uint32_t start = table.u32();
    const std::uint32_t end = table.u32();
    if (end < start) table.fail("a member ends before it starts");
    add_member(archive, file, {key, sarc_scheme, data_offset + start, end - start, end - start});
  }
  archive.read = members_by(read_plain_member, file);
  return archive;
}

// A list may start with a name such as "SARCOPHAGUS", but has no mark of byte order after it.
bool is_sarc(const ByteRange& file) {
  return (file.has_at(0, sarc_magic) &&
          (file.has_at(6, "\xFE\xFF") || file.has_at(6, "\xFF\xFE"))) ||
         is_sarc_in_yaz0(file) || is_sarc_in_zstd(file);
}

}  // namespace

ArchiveFormat sarc_format() {
  return {{"sarc", "szs", "zs"}, {sarc_scheme}, read_sarc, is_sarc};
}

}  // namespace unhash
