#include "ingest/lists/division.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>

#include "base/text.h"
#include "base/units.h"
#include "ingest/lists/json_text.h"
#include "ingest/lists/wwnames.h"

namespace unhash {
namespace {

constexpr std::size_t most_title_lines = 20;
constexpr std::size_t most_columns = 64;

// Names seldom hold the first four, and often the others.
constexpr auto column_separators =
    std::to_array<std::string_view>({"\t", ";", ",", "|", " = ", " : ", ":", "=", " "});

// Titles decide only where no pair of columns is proved. Each list is in order of preference, and
// a word with a star may also start or end a title.
constexpr std::string_view hash_titles = "hash hashes namehash pathhash filehash hashhex hex hash*";
constexpr std::string_view number_titles = "id key crc fnv joaat decimal signed unsigned";
constexpr std::string_view name_titles =
    "fullpath filepath path name names filename filenames paths file asset string text plaintext "
    "path* name* value";
constexpr auto other_titles = std::to_array<std::pair<std::string_view, std::string ListRow::*>>({
    {"scheme", &ListRow::scheme},
    {"status", &ListRow::status},
    {"confidence", &ListRow::confidence},
    {"strategy", &ListRow::strategy},
    {"extension ext filetype type*", &ListRow::type},
    {"folder directory dir", &ListRow::folder},
    {"archive package pak container bank", &ListRow::archive},
});

bool occurs_in_names(std::string_view separator) {
  return separator.find_first_of(" :=") != std::string_view::npos;
}

bool mostly(const auto& items, const auto& test) {
  return 2 * std::ranges::count_if(items, test) >= std::ssize(items);
}

// The first column with one of these titles that passes the test.
std::optional<std::size_t> titled(const ListLayout& layout, std::string_view words,
                                  const auto& test) {
  for (std::string_view word : split(words, ' ')) {
    const bool affix = word.ends_with('*') && layout.width > 1;
    word = word.substr(0, word.find('*'));
    for (std::size_t column = 0; column < layout.titles.size(); ++column) {
      // "File Name", "file_name" and "filename" are one title.
      std::string title = to_lower(layout.titles[column]);
      std::erase_if(title, std::not_fn(is_letter));
      const bool fits = affix ? title.starts_with(word) || title.ends_with(word) : title == word;
      if (fits && test(column)) return column;
    }
  }
  return std::nullopt;
}

ColumnKind kind_of_cell(std::string_view cell) {
  // One hash of 32 bits in 400 is this small.
  constexpr std::size_t most_digits_of_a_number = 7;
  if (!type_in_cell(cell).empty() && !is_evident_hash(cell)) return ColumnKind::text;
  const std::string text = hash_in_cell(cell);
  if (std::ranges::all_of(text, is_digit) && text.size() <= most_digits_of_a_number)
    return ColumnKind::number;
  if (is_evident_hash(text) || likeliest_form(text) == LineForm::three_hashes ||
      (looks_like_hash(text) && to_lower(text).starts_with("0x")))
    return ColumnKind::hash;
  return std::ranges::any_of(text, is_letter) ? ColumnKind::text : ColumnKind::number;
}

// Hashes are scattered, whereas most neighbours among ids or seeds are close together.
bool are_close_numbers(std::span<const std::string> cells) {
  constexpr std::uint64_t widest_gap = 16;
  std::vector<std::uint64_t> numbers;
  for (const std::string& cell : cells) {
    if (const auto number = parse_integer<std::uint64_t>(trim(cell))) numbers.push_back(*number);
  }
  std::ranges::sort(numbers);
  std::size_t close = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i)
    close += numbers[i] == 0 || (i > 0 && numbers[i] - numbers[i - 1] < widest_gap) ? 1 : 0;
  return close > 0 && 10 * (close + 1) >= 9 * cells.size();
}

ColumnKind kind_of_column(std::span<const std::string> cells) {
  if (are_close_numbers(cells)) return ColumnKind::number;
  std::array<std::size_t, 4> votes{};
  for (const std::string& cell : cells) ++votes.at(static_cast<std::size_t>(kind_of_cell(cell)));
  return static_cast<ColumnKind>(std::ranges::max_element(votes) - votes.begin());
}

void read_titles(Division& division) {
  ListLayout& layout = division.layout;
  const auto any = [](std::size_t) { return true; };
  const auto mentions_hash = [&](std::size_t column) {
    return to_lower(layout.titles[column]).find("hash") != std::string::npos;
  };
  const auto holds_hashes = [&](std::size_t column) {
    return mostly(division.columns[column], [](const std::string& cell) {
      return likeliest_form(hash_in_cell(cell)) != LineForm::name;
    });
  };
  const auto [path, name, extension] = std::array{
      titled(layout, "path*", any), titled(layout, "name*", any), titled(layout, "ext*", any)};
  auto hash = titled(layout, hash_titles, holds_hashes);
  if (!hash) {
    hash = titled(layout, number_titles, [&](std::size_t column) {
      return layout.width == 1 ? holds_hashes(column) : division.kinds[column] == ColumnKind::hash;
    });
  }
  if (hash) division.titled_hashes = {*hash};
  if (path && name && extension && path != name && holds_hashes(*path) && holds_hashes(*name))
    division.titled_hashes = {*path, *name, *extension};
  division.titled_name = titled(layout, name_titles, [&](std::size_t column) {
    const bool is_value = to_lower(layout.titles[column]) == "value";
    if (is_value && division.kinds[column] != ColumnKind::text &&
        division.kinds[column] != ColumnKind::empty)
      return false;
    return !mentions_hash(column) && std::ranges::count(division.titled_hashes, column) == 0;
  });
  for (const auto& [words, member] : other_titles) {
    const auto column = titled(layout, words, [&](std::size_t one) {
      return division.kinds[one] != ColumnKind::hash && one != division.titled_name;
    });
    if (column) layout.other_columns.emplace(*column, member);
  }
  const auto is_folder = [](const std::string& cell) { return base_name_of(trim(cell)).empty(); };
  for (std::size_t column = 0; column < layout.width; ++column) {
    if (division.kinds[column] == ColumnKind::text &&
        std::ranges::all_of(division.columns[column], is_folder))
      layout.other_columns.emplace(column, &ListRow::folder);
  }
}

// The divisions of a list are ranked by this.
auto likelihood(const Division& division) {
  return std::tuple(division.evident,
                    division.titled_hashes.size() + (division.titled_name ? 1 : 0),
                    !division.columns_of(ColumnKind::hash).empty());
}

bool has_numbers(const Division& division) {
  return !division.columns_of(ColumnKind::hash).empty() ||
         !division.columns_of(ColumnKind::number).empty();
}

// A header has a title that we know, or words where the rows have numbers.
std::optional<Division> under_header(std::span<const ListRow> lines, std::size_t place,
                                     std::string_view separator) {
  ListLayout layout = {.form = LineForm::table, .separator = separator, .header_line = place + 1};
  std::size_t words = 0;
  for (const std::string_view cell : split_cells(lines[place].text, separator)) {
    // "crc32" may be a title, but a mistyped hash may not.
    const auto digits = std::ranges::count_if(cell, is_digit);
    if (digits > (std::ranges::any_of(cell, is_letter) ? 3 : 0) || ++layout.width > most_columns)
      return std::nullopt;
    words += trim(layout.titles.emplace_back(cell_text(cell))).empty() ? 0 : 1;
  }
  const auto any = [](std::size_t) { return true; };
  // Below the first line, a lone word such as "file" is more likely a name than a title.
  if (words < 2 && (occurs_in_names(separator) ||
                    (!titled(layout, hash_titles, any) && !titled(layout, number_titles, any) &&
                     (place != 0 || !titled(layout, name_titles, any)))))
    return std::nullopt;
  Division division(layout, lines);
  division.evident = true;
  const bool aligned = mostly(division.rows, [&](std::string_view row) {
    const std::size_t width = split_cells(row, separator).size();
    return width == layout.width || (layout.width == 2 && width > 2) ||
           (width == 1 && looks_like_hash(trim(row)));
  });
  const bool hashed = !division.titled_hashes.empty();
  const bool believed =
      occurs_in_names(separator)
          ? aligned && (hashed || !division.columns_of(ColumnKind::hash).empty())
          : (aligned || layout.width > 1) &&
                (hashed ||
                 (aligned && (division.titled_name || (words > 1 && has_numbers(division)))));
  return believed ? std::optional(std::move(division)) : std::nullopt;
}

std::optional<Division> with_header(std::span<const ListRow> lines, std::string_view separator) {
  std::optional<Division> best;
  for (std::size_t i = 0; i < std::min(lines.size(), most_title_lines); ++i) {
    const std::vector<std::string_view> cells = split_cells(lines[i].text, separator);
    // A header may start with an empty cell, or with "#" over the row numbers.
    if (is_remark(lines[i].text) &&
        (cells.size() == 1 || (!cells[0].empty() && cells[0] != "#") || occurs_in_names(separator)))
      continue;
    if (std::ranges::any_of(cells, is_evident_hash)) break;
    std::optional<Division> division = under_header(lines, i, separator);
    if (division && (!best || likelihood(*division) > likelihood(*best)))
      best = std::move(division);
  }
  return best;
}

bool is_divided(std::string_view line, std::string_view separator) {
  return split_cells(line, separator).size() > 1 && !is_wwnames_line(line);
}

std::optional<Division> without_header(std::span<const ListRow> lines, std::string_view separator) {
  ListLayout layout = {.form = LineForm::table, .separator = separator};
  std::map<std::size_t, std::size_t> widths;
  std::size_t undivided = 0;
  for (const ListRow& line : lines) {
    if (layout.is_remark(line.text)) continue;
    if (is_divided(line.text, separator)) {
      ++widths[std::min(split_cells(line.text, separator).size(), most_columns)];
    } else if (!looks_like_hash(cell_text(trim(line.text)))) {
      ++undivided;
    }
  }
  if (widths.empty()) return std::nullopt;
  const bool even = widths.size() == 1;
  const auto commonest = std::ranges::max_element(widths, {}, [](auto& one) { return one.second; });
  layout.width = occurs_in_names(separator) && !even ? 2 : commonest->first;
  Division division(layout, lines);
  if (undivided > division.rows.size()) return std::nullopt;
  if (!even && separator == " " && division.kinds[0] == ColumnKind::text) {
    // The names, which make the rows uneven, may come before the hashes.
    layout.name_column = 0;
    division.kinds = Division(layout, lines).kinds;
  }
  division.evident = occurs_in_names(separator)
                         ? !division.columns_of(ColumnKind::hash).empty()
                         : has_numbers(division) || separator == "\t" ||
                               (even && undivided == 0 && division.rows.size() > 2);
  return division;
}

}  // namespace

Division::Division(ListLayout unjudged, std::span<const ListRow> lines)
    : layout(std::move(unjudged)) {
  const bool headless = layout.form == LineForm::table && layout.titles.empty();
  for (const ListRow& line : lines.subspan(layout.header_line)) {
    const bool blank =
        line.text.find_first_not_of(std::string(layout.separator) + " \t") == line.text.npos;
    if (!blank && !layout.is_remark(line.text) &&
        (!headless || is_divided(line.text, layout.separator)))
      rows.emplace_back(line.text);
  }
  columns.resize(layout.width);
  for (const std::string_view row : rows) {
    const std::vector<std::string_view> cells = layout.cells(row);
    for (std::size_t column = 0; column < layout.width; ++column) {
      std::string value = layout.value(cells[column]);
      if (!trim(value).empty()) columns[column].push_back(std::move(value));
    }
  }
  for (const auto& values : columns) kinds.push_back(kind_of_column(values));
  read_titles(*this);
}

std::vector<std::size_t> Division::columns_of(ColumnKind kind) const {
  std::vector<std::size_t> found;
  for (std::size_t column = 0; column < kinds.size(); ++column) {
    if (kinds[column] == kind) found.push_back(column);
  }
  return found;
}

bool Division::repeats_itself(std::size_t column) const {
  const std::set<std::string> distinct(columns[column].begin(), columns[column].end());
  return !distinct.empty() && 3 * distinct.size() <= columns[column].size();
}

std::vector<Division> table_divisions(std::span<const ListRow> lines) {
  std::vector<Division> divisions;
  for (const std::string_view separator : column_separators) {
    std::optional<Division> division = with_header(lines, separator);
    if (!division) division = without_header(lines, separator);
    if (division) divisions.push_back(std::move(*division));
  }
  std::ranges::stable_sort(divisions, std::greater(), likelihood);
  return divisions;
}

Division json_division(std::span<const ListRow> lines) {
  ListLayout layout = {.form = LineForm::json};
  for (const ListRow& line : lines) {
    for (const JsonCell& cell : json_cells(line.text)) {
      if (layout.width < most_columns && std::ranges::count(layout.titles, cell.title) == 0)
        layout.titles.push_back(cell.title);
      layout.width = layout.titles.size();
    }
  }
  // Objects further down, or an update, may bring the names that the first ones lack.
  const bool are_objects = !lines.empty() && trim(lines[0].text).ends_with('}');
  if (are_objects && !titled(layout, name_titles, [](std::size_t) { return true; })) {
    layout.titles.emplace_back("name");
    ++layout.width;
  }
  Division division(layout, lines);
  division.evident = true;
  return division;
}

}  // namespace unhash
