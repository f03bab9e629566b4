#include "service/body.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "service/message.h"

namespace unhash {

RequestBody::RequestBody(std::string_view json, const std::vector<std::string_view>& keys)
    : root_(nlohmann::json::parse(json, nullptr, false)) {
  if (root_.is_discarded()) throw UsageError("the body is not JSON in UTF-8");
  if (!root_.is_object())
    throw UsageError(fmt::format("the body must be an object with '{}'", keys.front()));
  for (const auto& member : root_.items()) {
    if (std::ranges::count(keys, member.key()) == 0)
      throw UsageError(fmt::format("the body has an unknown key, '{}'", member.key()));
  }
}

const nlohmann::json* RequestBody::value(std::string_view key,
                                         bool (nlohmann::json::*has_type)() const,
                                         std::string_view type) const {
  const auto found = root_.find(key);
  if (found == root_.end() || found->is_null()) return nullptr;
  if (!((*found).*has_type)()) throw UsageError(fmt::format("'{}' is {}", key, type));
  return &*found;
}

const nlohmann::json* RequestBody::list(std::string_view key) const {
  const nlohmann::json* found = value(key, &nlohmann::json::is_array, "an array");
  if (found != nullptr && found->size() > most_items)
    throw HttpError(413, fmt::format("a request may hold {} items", most_items));
  return found;
}

// A number is refused, because many clients would have rounded a 64-bit hash by now.
std::vector<std::string> RequestBody::items(std::string_view key) const {
  const nlohmann::json* given = list(key);
  if (given == nullptr)
    throw UsageError(fmt::format(R"(the body must be like {{"{}": ["..."]}})", key));
  std::vector<std::string> items;
  for (const nlohmann::json& item : *given) {
    if (!item.is_string())
      throw UsageError(fmt::format("item {} is not a string", items.size() + 1));
    items.push_back(from_hex_notation(item.get<std::string>()));
  }
  return items;
}

std::optional<std::vector<std::int64_t>> RequestBody::numbers(std::string_view key) const {
  const nlohmann::json* given = list(key);
  if (given == nullptr) return std::nullopt;
  if (!std::ranges::all_of(*given, &nlohmann::json::is_number_integer))
    throw UsageError(fmt::format("'{}' holds whole numbers", key));
  return given->get<std::vector<std::int64_t>>();
}

std::optional<std::int64_t> RequestBody::number(std::string_view key) const {
  const nlohmann::json* given = value(key, &nlohmann::json::is_number_integer, "a whole number");
  return given != nullptr ? std::optional(given->get<std::int64_t>()) : std::nullopt;
}

std::optional<std::string> RequestBody::text(std::string_view key) const {
  const nlohmann::json* given = value(key, &nlohmann::json::is_string, "a string");
  if (given == nullptr) return std::nullopt;
  return from_hex_notation(given->get<std::string>());
}

std::optional<std::string> RequestBody::scheme() const {
  return named_scheme(text("scheme"));
}

std::optional<double> RequestBody::seconds() const {
  const nlohmann::json* given = value("seconds", &nlohmann::json::is_number, "a positive number");
  if (given == nullptr) return std::nullopt;
  if (*given <= 0) throw UsageError("'seconds' is a positive number");
  return given->get<double>();
}

bool RequestBody::flag(std::string_view key) const {
  const nlohmann::json* given = value(key, &nlohmann::json::is_boolean, "true or false");
  return given != nullptr && given->get<bool>();
}

}  // namespace unhash
