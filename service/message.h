#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/json.h"

namespace unhash {

struct HttpRequest {
  std::string method;
  std::string target;  // The path and the query, still percent-encoded.
  std::string host;
  std::optional<std::string> origin;
  std::string authorization;
  std::string body;

  std::string_view path() const { return std::string_view(target).substr(0, target.find('?')); }
};

struct HttpResponse {
  unsigned status = 200;
  std::string_view content_type;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

// A request that is answered with this status.
struct HttpError : Error {
  HttpError(unsigned code, const std::string& message) : Error(message), status(code) {}
  unsigned status;
};

HttpResponse json_response(const Json& value, unsigned status = 200);
HttpResponse error_response(unsigned status, std::string_view message);

// Bytes that a browser only saves or hands to a script, whatever they hold.
HttpResponse download_response(std::string bytes);

// Throws UsageError for what would be read as the path of a scheme's file.
std::optional<std::string> named_scheme(std::optional<std::string> name);

// The query of a request, decoded. Throws UsageError for what is malformed, repeated or unknown.
class Parameters {
 public:
  Parameters(std::string_view target, const std::vector<std::string_view>& known);

  // An empty value counts as none, which is what a form means by it.
  std::optional<std::string> text(const std::string& key) const;
  std::optional<std::int64_t> number(const std::string& key, std::int64_t highest) const;
  bool flag(const std::string& key) const { return number(key, 1) == 1; }
  std::optional<std::string> scheme() const { return named_scheme(text("scheme")); }
  // From 0 to 1.
  std::optional<double> share(const std::string& key) const;

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace unhash
