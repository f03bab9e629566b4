#include "ingest/lists/list_file.h"

#include <fmt/format.h>
#include <zlib.h>

#include <istream>

#include "base/error.h"
#include "base/files.h"
#include "base/platform.h"
#include "base/units.h"
#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/limits.h"

namespace unhash {
namespace {

constexpr std::string_view gzip_magic = "\x1F\x8B";
constexpr std::string_view zip_magic = "PK\3\4";

bool read_more(ListFile& file) {
  constexpr std::size_t block = 1 << 16;
  const std::size_t size = file.start.size();
  file.start.resize(size + block);
  file.rest->read(file.start.data() + size, block);
  if (file.rest->bad()) throw InputError(file.name + ": cannot read: " + last_system_error());
  file.start.resize(size + file.rest->gcount());
  return file.start.size() > size;
}

// Files that were packed one by one and then joined are one gzip file.
std::string gunzipped(const ByteRange& packed) {
  std::string text;
  for (std::uint64_t at = 0; packed.has_at(at, gzip_magic);) {
    const UnpackedStream part =
        unpack_stream(Codec::gzip, packed.from(at, "gzip"), most_bytes_held - text.size());
    if (!part.whole) {
      packed.fail(
          at, fmt::format("the gzip data is damaged or cut short, or passes the limit of {} bytes",
                          format_count(most_bytes_held)));
    }
    text += part.bytes;
    at += part.used;
  }
  return text;
}

// After PKWARE's APPNOTE.TXT, sections 4.3.7, 4.3.12 and 4.3.16.
std::string only_file_in_zip(const ByteRange& zip, std::size_t directory_end) {
  if (directory_end == std::string::npos) zip.fail(zip.size(), "the zip file is cut short");
  Cursor cursor(zip, "the zip file");
  const std::uint16_t count = cursor.seek(directory_end + 10).u16();
  cursor.seek(cursor.skip(4).u32());
  std::vector<std::string> names;
  std::uint64_t row = 0;
  for (std::uint16_t i = 0; i < count; ++i) {
    const std::uint64_t start = cursor.position();
    const std::uint16_t name_size = cursor.expect("PK\1\2", "a zip file").skip(24).u16();
    const std::uint16_t extra_size = cursor.u16();
    const std::uint16_t comment_size = cursor.u16();
    std::string name(cursor.skip(12).bytes(name_size));
    cursor.skip(extra_size + comment_size);
    if (name.ends_with('/') || name.starts_with("__MACOSX/")) continue;
    names.push_back(std::move(name));
    row = start;
  }
  if (names.size() != 1) {
    throw InputError(fmt::format("{}: the zip file holds {}, and not one list; unpack it first",
                                 zip.name(), counted(names.size(), "file")));
  }
  if ((cursor.seek(row + 8).u16() & 1) != 0) cursor.fail("the zip file is encrypted");
  const std::uint16_t method = cursor.u16();
  if (method != 0 && method != Z_DEFLATED)
    cursor.fail("the zip file is not packed with deflate; unpack it first");
  const std::uint32_t checksum = cursor.skip(4).u32();
  const std::uint32_t packed_size = cursor.u32();
  const std::uint32_t size = cursor.u32();
  cursor.seek(cursor.seek(row + 42).u32());
  const std::uint16_t name_size = cursor.expect(zip_magic, "a zip file").skip(22).u16();
  const std::uint16_t extra_size = cursor.u16();
  const ByteRange packed = cursor.skip(name_size + extra_size).take(packed_size, "the list");
  std::string text = unpack(method == 0 ? Codec::plain : Codec::deflate, packed, size);
  if (crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()) != checksum)
    packed.fail(0, "the list in the zip file is damaged");
  return text;
}

}  // namespace

void ListFile::read_whole() {
  while (read_more(*this)) {
    if (start.size() <= most_bytes_held) continue;
    throw InputError(
        fmt::format("{}: larger than the limit of {} bytes for a packed list or a JSON document",
                    name, format_count(most_bytes_held)));
  }
}

bool is_packed(std::string_view start) {
  return start.starts_with(gzip_magic) || start.starts_with(zip_magic);
}

ListFile open_list(const std::filesystem::path& path) {
  ListFile file = {input_name(path), "", open_input(path)};
  read_more(file);
  if (!is_packed(file.start)) return file;
  file.read_whole();
  const std::size_t directory_end = file.start.rfind("PK\5\6");
  const ByteRange packed(file.name, std::move(file.start));
  file.start =
      packed.has_at(0, gzip_magic) ? gunzipped(packed) : only_file_in_zip(packed, directory_end);
  return file;
}

}  // namespace unhash
