#include "reports/query/glob.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include "base/error.h"
#include "base/text.h"
#include "storage/records.h"

namespace unhash {
namespace {

// The result lasts until the thread's next call, which spares an allocation for each name.
const std::string& without_case_or_backslashes(std::string_view text) {
  thread_local std::string plain;
  plain = text;
  for (char& c : plain) c = c == '\\' ? '/' : to_lower(c);
  return plain;
}

}  // namespace

Glob::Glob(std::string_view pattern) : pattern_(without_case_or_backslashes(pattern)) {
  if (pattern.size() > longest_name)
    throw InputError(fmt::format("a glob may be at most {} bytes long", longest_name));
  if (pattern_.starts_with('/')) pattern_.erase(0, 1);
  // As in a shell, "[]]" holds a bracket, and an unclosed "[" stands for itself.
  for (std::size_t at = 0; (at = pattern_.find('[', at)) != std::string::npos;) {
    const bool negated = pattern_[at + 1] == '!' || pattern_[at + 1] == '^';
    const std::size_t end = pattern_.find(']', at + (negated ? 3 : 2));
    if (end == std::string::npos) pattern_.replace(at, 1, "[[]");
    if (end != std::string::npos && negated) pattern_[at + 1] = '^';
    at = end == std::string::npos ? at + 3 : end;
  }
}

std::string Glob::quote(std::string_view text) {
  std::string pattern;
  for (const char c : text)
    pattern += has_wildcard({&c, 1}) ? std::string{'[', c, ']'} : std::string{c};
  return pattern;
}

bool Glob::matches(std::string_view name) const {
  const char* const text = without_case_or_backslashes(name).c_str();
  return sqlite3_strglob(pattern_.c_str(), text) == 0 ||
         (text[0] == '/' && sqlite3_strglob(pattern_.c_str(), text + 1) == 0);
}

}  // namespace unhash
