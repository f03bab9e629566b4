#include "ingest/lists/saved_text.h"

#include "base/files.h"
#include "ingest/lists/list_reader.h"

namespace unhash {
namespace {

struct SavedLine {
  std::string_view text;
  std::string_view end;  // Empty only in the last line.
};

std::vector<SavedLine> saved_lines(std::string_view bytes, TextEncoding form) {
  const std::string feed = encode_text("\n", form);
  const std::string carriage_return = encode_text("\r", form);
  const std::size_t unit = feed.size();
  std::vector<SavedLine> lines;
  while (!bytes.empty()) {
    const auto is_at = [&](std::size_t at, const std::string& character) {
      return at < bytes.size() && bytes.compare(at, unit, character) == 0;
    };
    std::size_t size = 0;
    while (size < bytes.size() && !is_at(size, feed) && !is_at(size, carriage_return)) size += unit;
    size = std::min(size, bytes.size());
    const bool both = is_at(size, carriage_return) && is_at(size + unit, feed);
    lines.push_back({bytes.substr(0, size), bytes.substr(size, both ? 2 * unit : unit)});
    bytes.remove_prefix(size + lines.back().end.size());
  }
  return lines;
}

}  // namespace

std::string edited_text(const std::filesystem::path& file, const LineEdits& edits) {
  const std::string bytes = read_file(file, ListReader::largest_file);
  const TextEncoding form = marked_encoding(bytes);
  const std::string order_mark = encode_text("\xEF\xBB\xBF", form);
  std::string result = bytes.starts_with(order_mark) ? order_mark : "";
  const std::vector<SavedLine> lines =
      saved_lines(std::string_view(bytes).substr(result.size()), form);

  std::string end =
      lines.empty() || lines[0].end.empty() ? encode_text("\n", form) : std::string(lines[0].end);
  const auto add_after = [&](std::uint64_t line, bool unended) {
    const auto added = edits.after.find(line);
    if (added == edits.after.end()) return;
    for (const std::string& text : added->second)
      result += unended ? end + encode_text(text, form) : encode_text(text, form) + end;
  };
  add_after(0, false);
  for (std::uint64_t number = 1; number <= lines.size(); ++number) {
    const SavedLine& line = lines[number - 1];
    const bool kept = !edits.removed.contains(number);
    if (kept) result.append(line.text).append(line.end);
    if (!line.end.empty()) end = line.end;
    const std::size_t before = result.size();
    add_after(number, kept && line.end.empty());
    // A file without a last line end stays so.
    if (!kept && line.end.empty() && result.size() > before)
      result.resize(result.size() - end.size());
  }
  return result;
}

}  // namespace unhash
