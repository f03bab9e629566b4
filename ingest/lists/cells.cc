#include "ingest/lists/cells.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "base/text.h"
#include "dictionary/words.h"
#include "hash/notation.h"

namespace unhash {
namespace {

// Where the cell that starts `text` ends, or npos inside open quotes.
std::size_t cell_end(std::string_view text, std::string_view separator) {
  std::size_t at = std::min(text.find_first_not_of(' '), text.size());
  while (text.substr(at).starts_with('"')) {
    at = text.find('"', at + 1);
    if (at++ == std::string_view::npos) return std::string_view::npos;
  }
  return std::min(text.find(separator, at), text.size());
}

constexpr std::size_t shortest_evident_hash = 6;

// A constant in source code may have a suffix, then a comma or a semicolon, and then a comment.
std::string_view without_code(std::string_view cell) {
  if (cell.find_first_of(",;/uUL") == cell.npos) return cell;
  const std::string_view code = trim(cell.substr(0, std::min(cell.find("//"), cell.find("/*"))));
  const std::string_view number = code.substr(0, code.find_last_not_of(",; uUlL") + 1);
  const bool is_number = !number.empty() && (is_digit(number[0]) || number[0] == '-');
  return is_number && looks_like_hash(number) ? number : cell;
}

}  // namespace

std::vector<std::string_view> split_cells(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> cells;
  for (;;) {
    const std::size_t end = cell_end(text, separator);
    cells.push_back(text.substr(0, end));
    if (end >= text.size()) return cells;
    text.remove_prefix(end + separator.size());
  }
}

bool has_open_quote(std::string_view text, std::string_view separator) {
  return cell_end(split_cells(text, separator).back(), separator) == std::string_view::npos;
}

std::string cell_text(std::string_view cell) {
  std::string text(cell);
  const std::string_view bare = trim(cell);
  if (bare.size() >= 2 && bare.starts_with('"') && bare.ends_with('"'))
    text = boost::replace_all_copy(std::string(bare.substr(1, bare.size() - 2)), "\"\"", "\"");
  if (text.size() >= 3 && text.starts_with("=\"") && text.ends_with('"'))
    return text.substr(2, text.size() - 3);
  if (text.starts_with('\'') && spreadsheet_would_alter(text.substr(1))) text.erase(0, 1);
  return text;
}

std::string quoted_cell(std::string_view text, std::string_view separators) {
  std::string cell(text);
  if (cell.find_first_of(separators) == std::string::npos && !cell.starts_with('"')) return cell;
  return '"' + boost::replace_all_copy(cell, "\"", "\"\"") + '"';
}

std::string hash_in_cell(std::string_view cell) {
  constexpr std::size_t exact_digits = 15;
  std::string text(without_code(trim(cell)));
  if (const std::string_view type = type_in_cell(text); !type.empty())
    return text.substr(0, text.size() - type.size() - 1);
  const std::size_t first = text.starts_with('-') ? 1 : 0;
  if (text.ends_with(".0") && text.size() <= first + exact_digits + 2) text.resize(text.size() - 2);
  for (const std::string_view mark : {",", ".", "'", " ", "\xC2\xA0", "\xE2\x80\xAF"}) {
    std::string_view head = std::string_view(text).substr(first);
    std::string groups;
    while (head.size() > 3 && head.substr(0, head.size() - 3).ends_with(mark)) {
      groups.insert(0, head.substr(head.size() - 3));
      head.remove_suffix(3 + mark.size());
    }
    if (head.size() > 3) continue;
    const std::string digits = std::string(head) + groups;
    if (std::ranges::all_of(digits, is_digit)) return text.substr(0, first) + digits;
  }
  return text;
}

std::string_view type_in_cell(std::string_view cell) {
  cell = trim(cell);
  const std::size_t dot = cell.find('.');
  if (dot == cell.npos || dot < shortest_evident_hash || !looks_like_hash(cell.substr(0, dot)))
    return {};
  const std::string_view type = cell.substr(dot + 1);
  const bool worded =
      std::ranges::all_of(type, is_word_character) && std::ranges::any_of(type, is_letter);
  return worded && !is_evident_hash(type) ? type : "";
}

bool looks_like_hash(std::string_view text) {
  if (is_rounded_number(text)) return true;
  for (const std::string_view mark : {"-", "hash_", "Hash_", "HASH_", "0x", "0X"}) {
    if (text.starts_with(mark)) text.remove_prefix(mark.size());
  }
  return !text.empty() && text.find_first_not_of("0123456789abcdefABCDEF") == text.npos;
}

bool is_evident_hash(std::string_view text) {
  // Files are often called after a hash, as in "8cb29a14.wem", but then their type is in lower
  // case.
  const std::string_view type = type_in_cell(text);
  if (!type.empty()) return text.size() - type.size() > 16 && std::ranges::none_of(type, is_lower);
  return text.size() >= shortest_evident_hash && looks_like_hash(cell_text(without_code(text)));
}

bool is_remark(std::string_view line) {
  line = trim(line);
  if (line.starts_with("#define ")) return !is_evident_hash(line.substr(line.rfind(' ') + 1));
  return line.empty() || line.starts_with('#') || line.starts_with(';') ||
         (line.size() <= 5 && line.starts_with("sep="));
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 120;
  return fmt::format("'{}{}'", text.substr(0, longest), text.size() > longest ? "..." : "");
}

}  // namespace unhash
