#include "library/options.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "ingest/lists/cells.h"

namespace unhash {

CallOptions::CallOptions(const char* json, std::initializer_list<std::string_view> known)
    : values_(json == nullptr ? nlohmann::json::object()
                              : nlohmann::json::parse(json, nullptr, false)) {
  if (!values_.is_object()) throw UsageError("the options are not a JSON object in UTF-8");
  for (const auto& option : values_.items()) {
    if (std::ranges::count(known, option.key()) == 0) {
      throw UsageError(fmt::format("unknown option {}: this call takes {}", excerpt(option.key()),
                                   fmt::join(known, ", ")));
    }
  }
}

template <class Value, class Test>
std::optional<Value> CallOptions::checked(const char* name, std::string_view expected,
                                          Test is_right) const {
  const auto value = values_.find(name);
  if (value == values_.end() || value->is_null()) return std::nullopt;
  if (is_right(*value)) return value->template get<Value>();
  const std::string given = value->is_structured() ? value->type_name() : value->dump();
  throw UsageError(fmt::format("the `{}` option takes {}, not {}", name, expected, excerpt(given)));
}

std::optional<bool> CallOptions::flag(const char* name) const {
  return checked<bool>(name, "true or false", std::mem_fn(&nlohmann::json::is_boolean));
}

std::optional<std::uint64_t> CallOptions::number(const char* name, std::uint64_t lowest,
                                                 std::uint64_t highest) const {
  const std::string expected = fmt::format("a whole number from {} to {}", lowest, highest);
  return checked<std::uint64_t>(name, expected, [&](const nlohmann::json& value) {
    if (!value.is_number_unsigned()) return false;
    return value.get<std::uint64_t>() >= lowest && value.get<std::uint64_t>() <= highest;
  });
}

std::optional<double> CallOptions::seconds(const char* name) const {
  return checked<double>(name, "a positive number of seconds", [](const nlohmann::json& value) {
    return value.is_number() && value.get<double>() > 0;
  });
}

std::optional<std::string> CallOptions::text(const char* name) const {
  const auto value = checked<std::string>(name, "a text", std::mem_fn(&nlohmann::json::is_string));
  return value ? std::optional(from_hex_notation(*value)) : std::nullopt;
}

std::optional<std::vector<std::string>> CallOptions::texts(const char* name) const {
  auto all = checked<std::vector<std::string>>(name, "a list of texts", [](const auto& value) {
    return value.is_array() &&
           std::all_of(value.begin(), value.end(), std::mem_fn(&nlohmann::json::is_string));
  });
  if (all) std::ranges::transform(*all, all->begin(), from_hex_notation);
  return all;
}

std::optional<std::size_t> CallOptions::choice(
    const char* name, std::initializer_list<std::string_view> choices) const {
  const std::optional<std::string> word = text(name);
  if (!word) return std::nullopt;
  const std::size_t place = std::ranges::find(choices, *word) - choices.begin();
  if (place < choices.size()) return place;
  throw UsageError(fmt::format("the `{}` option takes one of {}, not {}", name,
                               fmt::join(choices, ", "), excerpt(*word)));
}

}  // namespace unhash
