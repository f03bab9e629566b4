#include "base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/nowide/utf/utf.hpp>

#include "base/units.h"

namespace unhash {

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

std::string_view trim(std::string_view text) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text.empty() ? std::string_view() : text;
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
  // find_last_of would call memchr for every character, and reading a game calls this very often.
  while (!name.empty() && name.back() != '/' && name.back() != '\\') name.remove_suffix(1);
  return name;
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
  namespace utf = boost::nowide::utf;
  auto end = text.begin();
  const utf::code_point code = utf::utf_traits<char>::decode(end, text.end());
  return code == utf::illegal || code == utf::incomplete ? 0 : end - text.begin();
}

bool is_utf8(std::string_view text) {
  for (std::size_t length = 0; (length = utf8_length(text)) != 0;) text.remove_prefix(length);
  return text.empty();
}

namespace {

// The controls of C1, and the marks that turn the direction of a line or break it.
bool is_wide_control(std::string_view character) {
  const auto within = [&](std::string_view first, std::string_view last) {
    return character >= first && character <= last;
  };
  return within("\xC2\x80", "\xC2\x9F") || character == "\xD8\x9C" ||
         within("\xE2\x80\x8E", "\xE2\x80\x8F") || within("\xE2\x80\xA8", "\xE2\x80\xAE") ||
         within("\xE2\x81\xA6", "\xE2\x81\xA9");
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto lead = static_cast<unsigned char>(text[0]);
    std::size_t length = utf8_length(text);
    if (length == 0 || lead < 0x20 || lead == 0x7F ||
        (length > 1 && is_wide_control(text.substr(0, length)))) {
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

std::string to_hex_notation(std::string_view bytes) {
  std::string text = "$HEX[";
  for (const unsigned char byte : bytes) text += fmt::format("{:02x}", byte);
  return text + ']';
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
