#include "base/text.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/units.h"

namespace unhash {

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    fields.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  fields.push_back(text);
  return fields;
}

std::string_view directory_of(std::string_view name) {
  return name.substr(0, name.find_last_of("/\\") + 1);
}

std::string_view base_name_of(std::string_view name) {
  return name.substr(directory_of(name).size());
}

std::string_view extension_of(std::string_view name) {
  const std::string_view base = base_name_of(name);
  const std::size_t dot = base.rfind('.');
  return dot == std::string_view::npos ? std::string_view{} : base.substr(dot + 1);
}

std::size_t utf8_length(std::string_view text) {
  if (text.empty()) return 0;
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  const unsigned lead = byte(0);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (text.size() < length) return 0;
  // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
  const unsigned lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const unsigned highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (byte(1) < lowest || byte(1) > highest) return 0;
  for (std::size_t i = 2; i < length; ++i) {
    if ((byte(i) & 0xC0) != 0x80) return 0;
  }
  return length;
}

void append_utf8(std::string& text, char32_t code) {
  const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const unsigned lead = tail == 0 ? 0 : 0xFF80U >> tail;
  text += static_cast<char>(lead | code >> 6 * tail);
  for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto lead = static_cast<unsigned char>(text[0]);
    std::size_t length = utf8_length(text);
    const bool c1_control =
        length == 2 && lead == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0;
    if (length == 0 || lead < 0x20 || lead == 0x7F || c1_control) {
      shown += fmt::format("\\x{:02x}", lead);
      length = 1;
    } else {
      shown += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return shown;
}

std::string from_hex_notation(std::string_view text) {
  constexpr std::string_view hex_opening = "$HEX[";
  if (!text.starts_with(hex_opening) || !text.ends_with(']') || text.size() % 2 != 0) {
    return std::string(text);
  }
  std::string bytes;
  for (std::size_t i = hex_opening.size(); i + 1 < text.size(); i += 2) {
    const auto byte = parse_integer<unsigned char>(text.substr(i, 2), 16);
    if (!byte) return std::string(text);
    bytes += static_cast<char>(*byte);
  }
  return bytes;
}

bool spreadsheet_would_alter(std::string_view cell) {
  const std::string text = to_lower(trim(cell));
  if (text.empty()) return false;
  if (text.find_first_of("=+-@'") == 0 || text == "true" || text == "false") return true;
  std::string_view rest = text;
  for (const std::string_view month :
       split("jan feb mar apr may jun jul aug sep oct nov dec", ' ')) {
    if (rest.starts_with(month)) rest.remove_prefix(month.size());
    if (rest.ends_with(month)) rest.remove_suffix(month.size());
  }
  if (rest.ends_with("am") || rest.ends_with("pm")) rest.remove_suffix(2);
  return std::ranges::any_of(rest, is_digit) &&
         rest.find_first_not_of("0123456789.,:/+-e%$() ") == std::string_view::npos;
}

}  // namespace unhash
