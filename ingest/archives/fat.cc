// Ubisoft's FAT of the Dunia and Disrupt engines (with the contents in .dat), after
// gibbed/Gibbed.Dunia and gibbed/Gibbed.Disrupt.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

constexpr std::uint32_t dunia_magic = 0x46415432;
constexpr std::uint32_t early_disrupt_magic = 0x46415433;
constexpr std::uint32_t late_disrupt_magic = 0x46415435;

// A row is a hash and three words: the size above the method, the stored size below the low bits of
// the offset, and the rest of the offset.
struct FatVersion {
  std::uint32_t magic = 0;
  std::uint32_t number = 0;
  std::string_view scheme;
  int method_bits = 2;
  int low_offset_bits = 2;
  int offset_shift = 0;  // The offset is stored without this many zero bits.

  bool has_long_hashes() const { return scheme == "dunia" || scheme == "disrupt-64"; }
};

constexpr std::array<FatVersion, 8> fat_versions = {{{dunia_magic, 5, "crc32"},
                                                     {dunia_magic, 9, "dunia"},
                                                     {dunia_magic, 10, "dunia", 2, 3},
                                                     {dunia_magic, 11, "dunia", 2, 3, 4},
                                                     {early_disrupt_magic, 7, "disrupt-32"},
                                                     {early_disrupt_magic, 8, "disrupt-32", 3, 3},
                                                     {late_disrupt_magic, 11, "disrupt-64"},
                                                     {late_disrupt_magic, 13, "disrupt-64"}}};

// `storage` is the method.
ArchiveEntry read_fat_row(Cursor& table, const FatVersion& version) {
  std::uint64_t hash = 0, sizing = 0, packing = 0, high_offset = 0;
  const auto read = [&](auto&... words) { ((words = table.u32()), ...); };
  if (!version.has_long_hashes()) {
    read(hash, sizing, packing, high_offset);
  } else if (version.magic == dunia_magic) {
    std::uint64_t high_hash = 0;
    read(high_hash, hash, sizing, high_offset, packing);
    hash |= high_hash << 32;
  } else {
    hash = table.u64();
    read(packing, high_offset, sizing);
  }
  const int size_bits = 32 - version.low_offset_bits;
  ArchiveEntry entry{{hash}, version.scheme};
  entry.offset = (high_offset << version.low_offset_bits | packing >> size_bits)
                 << version.offset_shift;
  entry.stored_size = packing % (1U << size_bits);
  entry.storage = sizing % (1U << version.method_bits);
  entry.size = entry.storage == 0 ? *entry.stored_size : sizing >> version.method_bits;
  return entry;
}

void add_fat_rows(Archive& archive, Cursor& index, const FatVersion& version, std::endian order) {
  // Watch Dogs gives these to names whose hashes collide.
  constexpr std::uint64_t first_serial_number = 0xFFFF0000;
  const std::uint64_t count = index.u32();
  limit_entries(index, archive.entries.size() + count);
  const ByteRange rows = index.take(count * (version.has_long_hashes() ? 20 : 16), "the FAT table");
  for (Cursor table(rows, "the FAT table", order); !table.at_end();) {
    ArchiveEntry entry = read_fat_row(table, version);
    if (version.magic != early_disrupt_magic || entry.key.hash < first_serial_number)
      archive.entries.push_back(std::move(entry));
  }
}

void read_fat_member(const ByteRange& file, const FatVersion& version, const ArchiveEntry& entry,
                     const Sink& sink) {
  const ByteRange stored = stored_bytes(companion(file, "dat"), entry);
  if (entry.storage == 0) return stored.stream(sink);
  if (version.magic == dunia_magic && version.number < 10 && entry.storage <= 2)
    return unpack(entry.storage == 1 ? Codec::lzo : Codec::zlib, stored, entry.size, sink);
  if (version.magic != dunia_magic || version.number < 10) refuse_method(stored, entry.storage);
  if ((entry.storage & 1) != 0) stored.fail(0, "its contents are encrypted");
  unpack(Codec::lz4, stored, entry.size, sink);
}

FatVersion read_fat_version(const ByteRange& file, Cursor& index) {
  const std::uint32_t magic = index.u32();
  if (std::ranges::count(fat_versions, magic, &FatVersion::magic) == 0)
    file.fail(0, "not a FAT of Dunia or Disrupt");
  const std::uint32_t number = index.u32();
  if (number >> 31 != 0) file.fail(4, "the FAT table is encrypted");
  for (const FatVersion& version : fat_versions) {
    if (version.magic == magic && version.number == number) return version;
  }
  file.fail(4, fmt::format("FAT {} is not a known version", number));
}

Archive read_fat(const ByteRange& file, const ArchiveOptions& /*options*/) {
  std::endian order = file.has_at(0, "FAT") ? std::endian::big : std::endian::little;
  Cursor index(file, "the FAT header", order);
  const FatVersion version = read_fat_version(file, index);
  const bool dunia = version.magic == dunia_magic;
  Archive archive{fmt::format("{} FAT {}", dunia ? "Dunia" : "Disrupt", version.number)};
  // For the Xbox 360 and PlayStation 3, only the rows are big-endian.
  const unsigned platform = index.u32() & 0xFF;
  if (dunia && version.number <= 9 && (platform == 2 || platform == 3)) order = std::endian::big;
  const std::uint32_t more_tables = dunia && version.number >= 9 ? index.skip(4).u32() : 0;
  if (version.magic == late_disrupt_magic) index.rows(index.skip(8).u32(), 16, "the dependencies");
  add_fat_rows(archive, index, version, order);
  if (more_tables > 0) {
    read_optional(archive, "its other tables", [&] {
      if (index.u32() != 0) index.fail("a list of languages is not supported");
      index.rows(index.u32(), 16, "the table after the files");
      for (std::uint32_t i = 0; i < more_tables; ++i) add_fat_rows(archive, index, version, order);
    });
  }
  archive.read = members_by(read_fat_member, file, version);
  return archive;
}

// Text could start like a magic, but the version after it has zero bytes.
bool is_fat(const ByteRange& file) {
  constexpr std::array<std::string_view, 6> magics = {"2TAF", "3TAF", "5TAF",
                                                      "FAT2", "FAT3", "FAT5"};
  return std::ranges::count(magics, file.peek(0, 4)) > 0 && file.has_at(5, {"\0\0", 2});
}

}  // namespace

ArchiveFormat fat_format() {
  return {{"fat"}, {"dunia", "disrupt-32", "disrupt-64"}, read_fat, is_fat};
}

}  // namespace unhash
