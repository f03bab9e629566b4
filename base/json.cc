#include "base/json.h"

#include <cmath>

#include "base/text.h"

namespace unhash {

Json::Json(std::string_view bytes)
    : value_(is_utf8(bytes) && !bytes.starts_with("$HEX[") ? std::string(bytes)
                                                           : to_hex_notation(bytes)) {}

// Counts are kept as doubles, and clients read them as integers.
Json::Json(double number) : value_(number) {
  if (number == std::trunc(number) && std::abs(number) < 0x1p53)
    value_ = static_cast<std::int64_t>(number);
}

Json Json::object(std::initializer_list<Member> members) {
  Json object;
  for (const Member& member : members)
    object.value_[std::string(member.key)] = std::move(member.value.value_);
  return object;
}

Json Json::joined(const Json& more) && {
  value_.update(more.value_);
  return std::move(*this);
}

void Json::replace_texts(nlohmann::ordered_json& value, const Replacer& replace) {
  if (!value.is_structured()) return;
  for (auto member = value.begin(); member != value.end(); ++member) {
    if (!value.is_object() || !member->is_string()) {
      replace_texts(*member, replace);
    } else if (auto other = replace(member.key(),
                                    from_hex_notation(member->get_ref<const std::string&>()))) {
      *member = std::move(other->value_);
    }
  }
}

// JSON allows some control characters as they are. Only escaping all but ASCII catches those.
std::string Json::text() const {
  const std::string text = value_.dump();
  return printable(text) == text ? text : value_.dump(-1, ' ', true);
}

}  // namespace unhash
