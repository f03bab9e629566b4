#pragma once

#include <concepts>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace unhash {

// A JSON value, written on one line as it is built.
//
// Names are bytes and JSON is Unicode. So text that is not UTF-8 is written whole in hashcat's
// notation, as "$HEX[636166e9]", and so is text that would itself be taken for that notation.
class Json {
 public:
  struct Member;

  Json(std::nullopt_t = std::nullopt) : text_("null") {}
  Json(std::string_view bytes);
  Json(const std::string& bytes) : Json(std::string_view(bytes)) {}
  Json(const char* bytes) : Json(std::string_view(bytes)) {}
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(double number);
  Json(std::integral auto number) : text_(std::to_string(number)) {}
  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}

  static Json object(std::initializer_list<Member> members);

  // An array of what `describe` makes of each item.
  template <class Items, class Describe = std::identity>
  static Json array(const Items& items, Describe describe = {}) {
    Json list;
    list.text_ = "[";
    for (const auto& item : items) {
      if (list.text_.size() > 1) list.text_ += ',';
      list.text_ += Json(std::invoke(describe, item)).text_;
    }
    list.text_ += ']';
    return list;
  }

  // Null for empty text.
  static Json unless_empty(std::string_view bytes) { return bytes.empty() ? Json() : Json(bytes); }

  // This object with the members of another after its own. Neither may be empty.
  Json joined(const Json& more) &&;

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

struct Json::Member {
  std::string_view key;
  Json value;
};

// The bytes that the contents of a JSON string stand for.
std::string bytes_from_json(std::string_view text);

}  // namespace unhash
