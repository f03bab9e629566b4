#include "scoring/weights.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "dictionary/prior.h"

namespace unhash {
namespace embedded {
std::string_view weight_table();
}  // namespace embedded

float weight_of(std::string_view name) {
  static const auto weights = [] {
    std::map<std::string, float, std::less<>> table;
    const std::string text = table_or_override(embedded::weight_table(), "UNHASH_WEIGHTS");
    for (const std::string_view line : split(text, '\n')) {
      if (trim(line).empty() || line.starts_with('#')) continue;
      const std::size_t tab = line.find('\t');
      const std::string_view number = trim(line.substr(tab + 1));
      float& weight = table[std::string(line.substr(0, tab))];
      const auto [end, error] = std::from_chars(number.begin(), number.end(), weight);
      if (tab == std::string_view::npos || error != std::errc{} || end != number.end() ||
          !std::isfinite(weight))
        throw InputError(
            fmt::format("UNHASH_WEIGHTS: '{}' is not a name, a tab and a number", printable(line)));
    }
    return table;
  }();
  const auto found = weights.find(name);
  return found == weights.end() ? 1 : found->second;
}

}  // namespace unhash
