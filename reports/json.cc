#include "reports/json.h"

#include <fmt/core.h>

#include <cmath>

#include "base/text.h"

namespace unhash {
namespace {

constexpr std::string_view hex_opening = "$HEX[";

bool is_utf8(std::string_view text) {
  for (std::size_t length = 0; (length = utf8_length(text)) != 0;) text.remove_prefix(length);
  return text.empty();
}

std::string in_hex_notation(std::string_view bytes) {
  std::string text(hex_opening);
  for (const unsigned char byte : bytes) text += fmt::format("{:02x}", byte);
  return text + ']';
}

// Escapes every control character, and not only those that JSON forbids: it may reach a terminal.
std::string json_string(std::string_view utf8) {
  std::string text = "\"";
  for (std::size_t i = 0; i < utf8.size(); ++i) {
    const auto byte = static_cast<unsigned char>(utf8[i]);
    if (byte == 0xC2 && static_cast<unsigned char>(utf8[i + 1]) < 0xA0) {
      text += fmt::format("\\u{:04x}", static_cast<unsigned char>(utf8[++i]));
    } else if (byte < 0x20 || byte == 0x7F) {
      text += fmt::format("\\u{:04x}", byte);
    } else {
      if (byte == '"' || byte == '\\') text += '\\';
      text += utf8[i];
    }
  }
  return text + '"';
}

}  // namespace

Json::Json(std::string_view bytes)
    : text_(is_utf8(bytes) && !bytes.starts_with(hex_opening)
                ? json_string(bytes)
                : json_string(in_hex_notation(bytes))) {}

Json::Json(double number) : text_(std::isfinite(number) ? fmt::format("{}", number) : "null") {}

Json Json::object(std::initializer_list<Member> members) {
  Json object;
  object.text_ = "{";
  for (const Member& member : members) {
    if (object.text_.size() > 1) object.text_ += ',';
    object.text_.append(json_string(member.key)).append(":").append(member.value.text_);
  }
  object.text_ += '}';
  return object;
}

Json Json::joined(const Json& more) && {
  text_.back() = ',';
  text_.append(more.text_, 1);
  return std::move(*this);
}

std::string bytes_from_json(std::string_view text) {
  return from_hex_notation(text);
}

}  // namespace unhash
