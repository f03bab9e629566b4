#pragma once

#include <cstdint>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace unhash {

// The options of one call of the library. Null stands for an option's default. The constructor and
// each accessor throw UsageError for what has the wrong form.
class CallOptions {
 public:
  // `json` may be null. It may hold only the options in `known`.
  CallOptions(const char* json, std::initializer_list<std::string_view> known);

  std::optional<bool> flag(const char* name) const;
  std::optional<std::uint64_t> number(const char* name, std::uint64_t lowest,
                                      std::uint64_t highest) const;
  std::optional<double> seconds(const char* name) const;
  // Bytes that are not UTF-8 come in the notation $HEX[...].
  std::optional<std::string> text(const char* name) const;
  std::optional<std::vector<std::string>> texts(const char* name) const;
  // The place of the value among `choices`.
  std::optional<std::size_t> choice(const char* name,
                                    std::initializer_list<std::string_view> choices) const;

 private:
  template <class Value, class Test>
  std::optional<Value> checked(const char* name, std::string_view expected, Test is_right) const;

  nlohmann::json values_;
};

}  // namespace unhash
