#include "base/encoding.h"

#include <boost/nowide/utf/convert.hpp>

namespace unhash {

using boost::nowide::utf::convert_string;

TextEncoding marked_encoding(std::string_view start_of_file) {
  if (start_of_file.starts_with("\xFF\xFE")) return TextEncoding::utf16le;
  return start_of_file.starts_with("\xFE\xFF") ? TextEncoding::utf16be : TextEncoding::bytes;
}

std::string decode_text(std::string bytes, TextEncoding encoding) {
  if (encoding == TextEncoding::bytes) return bytes;
  const int high_byte = encoding == TextEncoding::utf16le ? 1 : 0;
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t i = 0; i < units.size(); ++i)
    units[i] = (bytes[2 * i + high_byte] & 0xFF) << 8 | (bytes[2 * i + 1 - high_byte] & 0xFF);
  return convert_string<char>(units.data(), units.data() + units.size());
}

std::string encode_text(std::string text, TextEncoding encoding) {
  if (encoding == TextEncoding::bytes) return text;
  std::string bytes;
  for (const char16_t unit : convert_string<char16_t>(text.data(), text.data() + text.size())) {
    const auto [low, high] = std::pair(static_cast<char>(unit), static_cast<char>(unit >> 8));
    bytes += encoding == TextEncoding::utf16le ? std::string{low, high} : std::string{high, low};
  }
  return bytes;
}

}  // namespace unhash
