#include "reports/update/text_edits.h"

#include <fmt/format.h>

namespace unhash {
namespace {

// The first line end from `at` on. It is empty if there is none.
std::string_view line_end(std::string_view text, std::size_t at) {
  text.remove_prefix(std::min(text.find_first_of("\r\n", at), text.size()));
  return text.substr(0, text.starts_with("\r\n") ? 2 : 1);
}

}  // namespace

std::string edited_text(std::string_view text, const std::map<TextRange, RowEdit>& edits,
                        std::string_view separator) {
  std::string result;
  std::size_t copied = 0;
  for (const auto& [range, edit] : edits) {
    const std::string_view end = separator.empty() ? line_end(text, range.end) : separator;
    std::string_view between = end.empty() ? line_end(text, 0) : end;
    if (between.empty()) between = "\n";
    std::vector<std::string_view> rows(edit.before.begin(), edit.before.end());
    if (!edit.removed) rows.push_back(text.substr(range.start, range.end - range.start));
    rows.insert(rows.end(), edit.after.begin(), edit.after.end());
    result += text.substr(copied, range.start - copied);
    result += fmt::to_string(fmt::join(rows, between));
    copied = range.end + (rows.empty() ? end.size() : 0);
    // A file without a last line end stays so.
    if (rows.empty() && end.empty() && result.ends_with(between))
      result.resize(result.size() - between.size());
  }
  return result.append(text.substr(copied));
}

}  // namespace unhash
