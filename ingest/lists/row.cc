#include "ingest/lists/row.h"

#include <algorithm>

#include "base/text.h"
#include "dictionary/words.h"
#include "hash/notation.h"
#include "ingest/lists/json_text.h"
#include "ingest/lists/wwnames.h"

namespace unhash {
namespace {

constexpr std::string_view pair_separators = " \t,;:=|";
constexpr std::string_view part_separators = " \t,;/\\=.";

std::string_view skip(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

// Takes from `text` all that comes before the first of `separators`.
std::string_view take_word(std::string_view& text, std::string_view separators) {
  const std::string_view word = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(word.size());
  return word;
}

// The name in what follows a hash, which starts with a separator unless it is empty.
std::string_view name_after_hash(std::string_view rest) {
  if (skip(rest, pair_separators).empty() || trim(rest).starts_with("# ")) return {};
  const std::string_view spaced = skip(rest, " \t");
  if (spaced.starts_with(": ") || spaced.starts_with("= ")) return spaced.substr(2);
  if (spaced.starts_with(',') || spaced.starts_with(';')) return spaced.substr(1);
  // hashcat writes the starting value of a CRC between the hash and the name.
  const std::size_t salt_end = rest.starts_with(':') ? rest.find(':', 1) : 0;
  const bool salted =
      (salt_end == 9 || salt_end == 17) && looks_like_hash(rest.substr(1, salt_end - 1));
  return rest.substr(salted ? salt_end + 1 : 1);
}

std::vector<std::string_view> hash_and_name(std::string_view line, bool three_hashes) {
  if (is_rounded_number(trim(line))) return {trim(line), {}};  // Its comma is no separator.
  std::string_view rest = line;
  if (!three_hashes) {
    take_word(rest, pair_separators);
  } else if (take_word(rest, part_separators).size() < 24) {
    for (const std::string_view separators : {part_separators, pair_separators})
      take_word(rest = skip(rest, part_separators), separators);
  }
  return {line.substr(0, line.size() - rest.size()), name_after_hash(rest)};
}

bool starts_with_three_hashes(std::string_view line) {
  const std::string_view first = take_word(line, part_separators);
  if (first.size() == 24) return looks_like_hash(first);
  const bool logged = line.starts_with('/') || line.starts_with('\\') || line.starts_with('=');
  line = skip(line, part_separators);
  const std::string_view second = take_word(line, part_separators);
  return is_evident_hash(first) && is_evident_hash(second) && line.size() > 1 &&
         (logged ? line.starts_with('.') : pair_separators.find(line[0]) != std::string::npos);
}

// A row with too many cells has an unquoted separator in its name, unless it looks otherwise.
void join_divided_name(const ListLayout& table, std::vector<std::string_view>& cells) {
  if (cells.size() <= table.width || !table.name_column) return;
  const std::size_t name = *table.name_column;
  const bool divided =
      table.separator == " " || name + 1 == table.width ||
      (!table.hash_columns.empty() &&
       (table.hash_columns[0] < name || !is_evident_hash(trim(cells[table.hash_columns[0]]))));
  if (!divided || trim(cells[name]).starts_with('"')) return;
  const auto first = cells.begin() + name;
  const auto last = first + (cells.size() - table.width);
  *first = {first->data(), last->data() + last->size()};
  cells.erase(first + 1, last + 1);
}

// Whether it is a line of source code around the constants of an enum.
bool surrounds_constants(std::string_view line) {
  if (line.starts_with("//") || line.starts_with("/*") || line.starts_with('}') ||
      line.ends_with('{'))
    return true;
  const std::vector<std::string_view> words = split(line, ' ');
  const auto has = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
  return line.find('=') == line.npos &&
         (has("enum") || has("class") || has("namespace") || has("*") || has("*/") ||
          line.ends_with(';') || (line.starts_with('[') && line.ends_with(']')));
}

}  // namespace

LineForm likeliest_form(std::string_view line) {
  line = trim(line);
  if (is_wwnames_line(line)) return LineForm::name;
  if (line.starts_with('{') && !json_cells(line).empty()) return LineForm::json;
  if (starts_with_three_hashes(line)) return LineForm::three_hashes;
  const bool hashed =
      looks_like_hash(cell_text(line)) || is_evident_hash(take_word(line, pair_separators));
  return hashed ? LineForm::hash_first : LineForm::name;
}

ListLayout ListLayout::of_form(LineForm form) {
  if (form == LineForm::name) return {.width = 1, .name_column = 0};
  return {.form = form, .width = 2, .hash_columns = {0}, .name_column = 1};
}

std::vector<std::string_view> ListLayout::cells(std::string_view text) const {
  if (form == LineForm::name) return {text};
  std::vector<std::string_view> all;
  if (form == LineForm::json) {
    const std::vector<JsonCell> members = json_cells(text);
    for (const std::string& title : titles) {
      const auto member = std::ranges::find(members, title, &JsonCell::title);
      all.push_back(member == members.end() ? std::string_view() : member->value);
    }
  } else if (form == LineForm::table) {
    all = split_cells(text, separator);
    while (all.size() > width && trim(all.back()).empty()) all.pop_back();
    join_divided_name(*this, all);
  } else {
    all = hash_and_name(skip(text, " \t"), form == LineForm::three_hashes);
  }
  all.resize(width);
  return all;
}

std::string ListLayout::value(std::string_view cell) const {
  if (form == LineForm::json) return from_hex_notation(json_value_text(cell));
  // Only a file without a header may be hashcat's.
  return titles.empty() ? from_hex_notation(cell_text(cell)) : cell_text(cell);
}

bool ListLayout::is_remark(std::string_view text) const {
  const std::string_view line = trim(text);
  if (header_line > 0) return line.starts_with("# ");
  // A row of such a table may start with an empty cell.
  if (separator == ";" && line.starts_with(';')) return line.starts_with("; ");
  if (separator.find('=') != separator.npos && surrounds_constants(line)) return true;
  return unhash::is_remark(line);
}

void ListLayout::split(ListRow& row) const {
  if (form == LineForm::name && split_wwnames_line(row, trim(row.text))) return;
  if (is_remark(row.text)) return;
  if (form == LineForm::name) {
    row.name = from_hex_notation(row.text);
    return;
  }
  // The longest lists are of bare hashes, which need no splitting.
  if (form == LineForm::hash_first && std::ranges::all_of(row.text, is_hex_digit)) {
    row.hash = row.text;
    return;
  }
  std::vector<std::string> values;
  for (const std::string_view cell : cells(row.text)) values.push_back(value(cell));
  if (values == titles) return;
  // A hash may stand alone, whichever column its kind has in the other rows.
  if (form == LineForm::table && titles.empty() && !hash_columns.empty() &&
      row.text.find(separator) == std::string::npos && looks_like_hash(trim(values[0]))) {
    row.hash = trim(values[0]);
    return;
  }
  for (const std::size_t column : hash_columns) row.hash += hash_in_cell(values[column]) + ' ';
  row.hash = std::string(trim(row.hash));
  if (hash_columns.size() == 1) row.type = type_in_cell(values[hash_columns[0]]);
  if (name_column && !trim(values[*name_column]).empty()) row.name = values[*name_column];
  for (const auto& [column, member] : other_columns) row.*member = trim(values[column]);
}

ListRow ListLayout::row_of(std::string_view text) const {
  ListRow row = {.text = std::string(text)};
  split(row);
  return row;
}

}  // namespace unhash
