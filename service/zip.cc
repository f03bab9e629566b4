#include "service/zip.h"

#include <zlib.h>

#include <cstdint>

#include "base/text.h"

// The records are those of PKWARE's APPNOTE.TXT, section 4.3.
namespace unhash {
namespace {

std::string zip_field(std::uint64_t value, std::size_t bytes) {
  std::string field;
  for (; field.size() < bytes; value >>= 8) field += static_cast<char>(value);
  return field;
}

}  // namespace

void ZipWriter::add(std::string_view path, std::string_view bytes) {
  constexpr unsigned version = 10;
  constexpr unsigned has_utf8_name = 0x800;
  constexpr unsigned first_day_of_1980 = 0x21;
  const auto checksum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  // A member's own header and its row in the directory share these fields. The four bytes of zero
  // are the method and the time, and the last two the size of any extra fields.
  const std::string shared =
      zip_field(version, 2) + zip_field(is_utf8(path) ? has_utf8_name : 0, 2) + zip_field(0, 4) +
      zip_field(first_day_of_1980, 2) + zip_field(checksum, 4) + zip_field(bytes.size(), 4) +
      zip_field(bytes.size(), 4) + zip_field(path.size(), 2) + zip_field(0, 2);
  // The ten bytes of zero are for a comment, a disk and attributes.
  directory_.append("PK\1\2" + zip_field(version, 2) + shared + zip_field(0, 10))
      .append(zip_field(members_.size(), 4))
      .append(path);
  members_.append("PK\3\4" + shared).append(path).append(bytes);
  ++files_;
}

std::string ZipWriter::finish() && {
  const std::string end = "PK\5\6" + zip_field(0, 4) + zip_field(files_, 2) + zip_field(files_, 2) +
                          zip_field(directory_.size(), 4) + zip_field(members_.size(), 4) +
                          zip_field(0, 2);
  return std::move(members_.append(directory_).append(end));
}

}  // namespace unhash
