#pragma once

#include <concepts>
#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace unhash {

// A JSON value. Names are bytes and JSON is Unicode, so text that is not UTF-8 is written whole in
// hashcat's notation, as "$HEX[636166e9]", and so is text that would be taken for that notation.
class Json {
 public:
  struct Member;

  Json(std::nullopt_t = std::nullopt) {}
  Json(std::string_view bytes);
  Json(const std::string& bytes) : Json(std::string_view(bytes)) {}
  Json(const char* bytes) : Json(std::string_view(bytes)) {}
  Json(double number);
  Json(std::integral auto number) : value_(number) {}
  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}

  static Json object(std::initializer_list<Member> members);

  // An array of what `describe` makes of each item.
  template <class Items, class Describe = std::identity>
  static Json array(const Items& items, Describe describe = {}) {
    Json list;
    list.value_ = nlohmann::ordered_json::array();
    for (const auto& item : items) list.value_.push_back(Json(std::invoke(describe, item)).value_);
    return list;
  }

  // Null for empty text.
  static Json unless_empty(std::string_view bytes) { return bytes.empty() ? Json() : Json(bytes); }

  // This object with the members of another after its own.
  Json joined(const Json& more) &&;

  // Shows `replace` each member that holds text, at any depth, and takes any value that it returns.
  using Replacer = std::function<std::optional<Json>(std::string_view key, std::string_view bytes)>;
  void replace_texts(const Replacer& replace) { replace_texts(value_, replace); }

  // On one line, and safe for a terminal.
  std::string text() const;

 private:
  static void replace_texts(nlohmann::ordered_json& value, const Replacer& replace);

  nlohmann::ordered_json value_;
};

struct Json::Member {
  std::string_view key;
  mutable Json value;  // So that it can be moved out of an initializer list.
};

}  // namespace unhash
