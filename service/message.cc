#include "service/message.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "base/units.h"

namespace unhash {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string bytes;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '%') {
      bytes += text[i] == '+' ? ' ' : text[i];
      continue;
    }
    const auto byte = parse_integer<unsigned char>(text.substr(i + 1, 2), 16);
    if (!byte || i + 2 >= text.size()) throw UsageError("a % in the query needs two hex digits");
    bytes += static_cast<char>(*byte);
    i += 2;
  }
  return bytes;
}

}  // namespace

HttpResponse json_response(const Json& value, unsigned status) {
  return {status, "application/json", value.text() + '\n'};
}

HttpResponse error_response(unsigned status, std::string_view message) {
  HttpResponse response = json_response(Json::object({{"error", printable(message)}}), status);
  if (status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

HttpResponse download_response(std::string bytes) {
  return {200,
          "application/octet-stream",
          std::move(bytes),
          {{"Content-Disposition", "attachment"},
           {"Content-Security-Policy", "default-src 'none'; sandbox"}}};
}

std::optional<std::string> named_scheme(std::optional<std::string> name) {
  if (name && (name->ends_with(".toml") || name->find_first_of("/\\") != std::string::npos))
    throw UsageError("'scheme' is the name of a scheme");
  return name;
}

Parameters::Parameters(std::string_view target, const std::vector<std::string_view>& known) {
  const std::size_t mark = target.find('?');
  if (mark == std::string_view::npos) return;
  for (const std::string_view pair : split(target.substr(mark + 1), '&')) {
    if (pair.empty()) continue;
    const std::size_t equals = pair.find('=');
    const std::string key = percent_decoded(pair.substr(0, equals));
    if (std::ranges::find(known, key) == known.end()) {
      throw UsageError(fmt::format("unknown parameter '{}'", key));
    }
    const std::string_view value = equals == std::string_view::npos ? "" : pair.substr(equals + 1);
    if (!values_.emplace(key, from_hex_notation(percent_decoded(value))).second) {
      throw UsageError(fmt::format("the parameter '{}' is given more than once", key));
    }
  }
}

std::optional<std::string> Parameters::text(const std::string& key) const {
  const auto found = values_.find(key);
  if (found == values_.end() || found->second.empty()) return std::nullopt;
  return found->second;
}

std::optional<std::int64_t> Parameters::number(const std::string& key, std::int64_t highest) const {
  const std::optional<std::string> digits = text(key);
  if (!digits) return std::nullopt;
  const auto value = parse_integer<std::int64_t>(*digits);
  if (!value || *value < 0 || *value > highest) {
    throw UsageError(fmt::format("'{}' takes a whole number from 0 to {}", key, highest));
  }
  return value;
}

std::optional<double> Parameters::share(const std::string& key) const {
  const std::optional<std::string> given = text(key);
  if (!given) return std::nullopt;
  const auto number = nlohmann::json::parse(*given, nullptr, false);
  if (!number.is_number() || number < 0 || number > 1)
    throw UsageError(fmt::format("'{}' takes a number from 0 to 1, not '{}'", key, *given));
  return number.get<double>();
}

}  // namespace unhash
