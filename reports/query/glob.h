#pragma once

#include <string>
#include <string_view>

namespace unhash {

// Matches whole names against `*` (any text, slashes too), `?` (one character), `[a-z]` and
// `[!a-z]`. People and games disagree on case, on the kind of slash and on a leading one, so it
// ignores all three. A backslash is a slash; `[*]` quotes.
class Glob {
 public:
  explicit Glob(std::string_view pattern);

  static bool has_wildcard(std::string_view text) {
    return text.find_first_of("*?[") != std::string_view::npos;
  }

  // The pattern that matches `text` alone.
  static std::string quote(std::string_view text);

  bool matches(std::string_view name) const;

 private:
  std::string pattern_;  // In SQLite's syntax.
};

}  // namespace unhash
