#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace unhash {

// The JSON object of a request. Throws UsageError for a key that is unknown, or a value that is of
// the wrong type. Null counts as no value.
class RequestBody {
 public:
  static constexpr std::size_t most_items = 10000;

  RequestBody(std::string_view json, const std::vector<std::string_view>& keys);

  // Names or hashes, which must be given.
  std::vector<std::string> items(std::string_view key) const;
  std::optional<std::vector<std::int64_t>> numbers(std::string_view key) const;
  std::optional<std::int64_t> number(std::string_view key) const;
  std::optional<std::string> text(std::string_view key) const;
  // The name of a scheme, and never that of a file.
  std::optional<std::string> scheme() const;
  std::optional<double> seconds() const;
  bool flag(std::string_view key) const;

 private:
  const nlohmann::json* value(std::string_view key, bool (nlohmann::json::*has_type)() const,
                              std::string_view type) const;
  const nlohmann::json* list(std::string_view key) const;

  nlohmann::json root_;
};

}  // namespace unhash
