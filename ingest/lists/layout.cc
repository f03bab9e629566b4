#include "ingest/lists/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/chance.h"
#include "base/error.h"
#include "base/text.h"
#include "base/units.h"
#include "ingest/lists/division.h"

namespace unhash {
namespace {

using Columns = std::vector<std::size_t>;

// The form that most lines have. In a tie hashes win, so that a bad line among them is refused.
LineForm commonest_form(std::span<const ListRow> lines) {
  std::array<std::size_t, 4> votes{};
  for (const ListRow& line : lines) {
    if (!is_remark(line.text)) ++votes.at(static_cast<std::size_t>(likeliest_form(line.text)));
  }
  const auto best = std::max_element(votes.begin() + 1, votes.end());
  return *best == 0 || *best < votes[0] ? LineForm::name
                                        : static_cast<LineForm>(best - votes.begin());
}

// A cell that may hold a hash, in either radix.
struct WrittenHash {
  std::string text;
  std::array<std::optional<std::uint64_t>, 2> values = {parse_hash(text, Radix::hex, 64),
                                                        parse_hash(text, Radix::decimal, 64)};

  // Lists cut hashes short, so no more than the low 32 bits are compared.
  bool is(std::uint64_t hash, int bits) const {
    const std::uint64_t mask = KeyPart{.bits = std::min(bits, 32)}.mask();
    return std::ranges::any_of(values,
                               [&](auto value) { return value && ((*value ^ hash) & mask) == 0; });
  }

  // Some schemes give 0 for many names, and many columns are full of zeros.
  bool is_key_of(const Scheme& scheme, Key key, std::string_view name) const {
    if (scheme.layout.rest_bits() == 0)
      return !is(0, 32) && is(key.hash, scheme.layout.hash_bits());
    return std::ranges::any_of(possible_keys(scheme, text),
                               [&](Key written) { return scheme.is_name_of(written, name); });
  }
};

// The column that a user means by a number from 1, or by a title.
std::optional<std::size_t> column_called(const ListLayout& layout, std::string_view text) {
  if (const auto number = parse_integer<std::size_t>(text))
    return *number >= 1 && *number <= layout.width ? std::optional(*number - 1) : std::nullopt;
  for (std::size_t column = 0; column < layout.titles.size() && to_lower(text) != "none";
       ++column) {
    if (to_lower(trim(layout.titles[column])) == to_lower(text)) return column;
  }
  return std::nullopt;
}

std::string column_label(const ListLayout& layout, std::size_t column) {
  const std::string_view title = layout.titles.empty() ? "" : trim(layout.titles[column]);
  return fmt::format("column {}{}", column + 1, title.empty() ? "" : fmt::format(" ({})", title));
}

std::string shown_columns(const Division& division) {
  constexpr std::size_t rows_shown = 3;
  std::string text;
  for (std::size_t column = 0; column < division.columns.size(); ++column) {
    text += fmt::format("\n  {}:", column_label(division.layout, column));
    for (std::size_t row = 0; row < std::min(division.columns[column].size(), rows_shown); ++row)
      text += ' ' + excerpt(division.columns[column][row]);
  }
  return text;
}

class LayoutChooser {
 public:
  LayoutChooser(const std::string& file, std::span<const ListRow> lines, LineForm form,
                const ListOptions& options, const ListUse& use)
      : file_(file), lines_(lines), options_(options), use_(use), form_(form) {
    if (use.given_scheme != nullptr) schemes_.push_back(use.given_scheme);
    for (const auto some : {use.schemes, std::span(built_in_schemes())}) {
      for (const Scheme& scheme : some) schemes_.push_back(&scheme);
    }
    divisions_ =
        form_ == LineForm::json ? std::vector{json_division(lines)} : table_divisions(lines);
    keep_divisions_with(options.hash_column, "the `hash-column` option");
    keep_divisions_with(options.name_column, "the `name-column` option");
  }

  ListLayout choose() {
    const Division* const likeliest = divisions_.empty() ? nullptr : divisions_.data();
    const bool told = likeliest != nullptr && (options_.hash_column || options_.name_column);
    // Without these, each line may be read by itself, whatever its separator.
    const bool in_columns = told || (likeliest != nullptr && !likeliest->layout.titles.empty());
    if (!told && in_columns && likeliest->titled_hashes.size() == 3)
      return by_looks(*likeliest, likeliest->layout);

    const Division pairs(ListLayout::of_form(in_columns ? LineForm::name : form_), lines_);
    if (const Choice best = best_choice(&LayoutChooser::prove, pairs); best.rows > 0)
      return best.layout;

    const Division names(ListLayout::of_form(LineForm::name),
                         lines_.first(in_columns ? 0 : lines_.size()));
    if (use_.targets && (use_.needs_names || !use_.needs_hashes) &&
        (likeliest != nullptr || form_ != LineForm::name)) {
      if (const Choice best = best_choice(&LayoutChooser::match, names); best.rows > 0)
        return best.division == &names ? names.layout : by_looks(*best.division, best.layout);
    }

    if (in_columns ||
        (likeliest != nullptr && likeliest->evident && !is_loose_form(*likeliest, pairs)))
      return by_looks(*likeliest, likeliest->layout);
    // Names such as "abc" or "101" read like hashes, but are too short to be a list of them.
    const auto short_lines =
        std::ranges::count_if(names.rows, [](auto row) { return trim(row).size() < 7; });
    if (use_.needs_names && 2 * short_lines > std::ssize(names.rows)) return names.layout;
    ListLayout loose = pairs.layout;
    if (loose.width > 1 && (pairs.repeats_itself(1) || loose.other_columns.contains(1)))
      loose.name_column.reset();
    return loose;
  }

 private:
  struct Choice {
    const Division* division = nullptr;
    ListLayout layout;
    double rows = 0;  // That bear it out.
  };

  static bool allows(const std::optional<std::string>& option, const ListLayout& layout,
                     std::size_t column) {
    return !option || column_called(layout, *option) == column;
  }

  void keep_divisions_with(const std::optional<std::string>& column, std::string_view option) {
    // A list that has only one column is read as it would be anyway.
    if (!column || to_lower(*column) == "none" || (divisions_.empty() && column == "1")) return;
    const std::string shown = divisions_.empty() ? "" : shown_columns(divisions_[0]);
    std::erase_if(divisions_,
                  [&](const Division& one) { return !column_called(one.layout, *column); });
    if (!divisions_.empty()) return;
    throw InputError(
        fmt::format("{}: there is no column {} for {}{}", file_, excerpt(*column), option, shown));
  }

  // Lets `judge` count the rows that speak for each column as the names. `first` wins a tie.
  Choice best_choice(void (LayoutChooser::*judge)(Choice&) const, const Division& first) const {
    Choice best = {&first, first.layout};
    (this->*judge)(best);
    for (const Division& division : divisions_) {
      // Names may hold the separator, so the rows do not always tell how many columns there are.
      std::vector<std::size_t> widths = {division.layout.width};
      const bool open =
          division.layout.titles.empty() && !options_.hash_column && !options_.name_column;
      for (std::size_t width = 2; open && width <= 4; ++width) {
        if (width != widths[0]) widths.push_back(width);
      }
      for (const std::size_t width : widths) {
        for (std::size_t column = 0; column < width; ++column) {
          Choice choice = {&division, division.layout};
          choice.layout.width = width;
          choice.layout.name_column = column;
          if (allows(options_.name_column, choice.layout, column)) (this->*judge)(choice);
          if (choice.rows > best.rows) best = std::move(choice);
        }
      }
    }
    return best;
  }

  // Finds the column, or a column for each part of a key, that the names hash to.
  void prove(Choice& choice) const {
    constexpr std::size_t most_tried = 48;
    ListLayout& layout = choice.layout;
    std::vector<std::string_view> named = choice.division->rows;
    std::erase_if(named, [&](std::string_view row) { return layout.row_of(row).name.empty(); });
    const std::size_t tried = layout.width > 1 ? std::min(named.size(), most_tried) : 0;
    std::vector<std::string> names;
    std::vector<std::vector<WrittenHash>> hashes(tried);
    for (std::size_t i = 0; i < tried; ++i) {
      const std::string_view row = named[i * named.size() / tried];
      names.emplace_back(trim(layout.row_of(row).name));
      for (const std::string_view cell : layout.cells(row))
        hashes[i].push_back({hash_in_cell(layout.value(cell))});
    }
    // The column that passes the test in most rows, after their number.
    const auto best_column = [&](const auto& test) {
      std::pair<std::size_t, std::size_t> best;
      for (std::size_t column = 0; column < layout.width; ++column) {
        if (column == layout.name_column || !allows(options_.hash_column, layout, column)) continue;
        std::size_t passed = 0;
        for (std::size_t i = 0; i < tried; ++i) passed += test(hashes[i][column], i) ? 1 : 0;
        if (passed > best.first) best = {passed, column};
      }
      return best;
    };
    std::size_t most = 0;
    const auto offer = [&](std::size_t rows, Columns columns) {
      // Under a narrow scheme, a few rows agree by chance.
      if (rows <= most || 8 * rows < tried) return;
      most = rows;
      layout.hash_columns = std::move(columns);
      choice.rows = static_cast<double>(rows * named.size()) / tried;
    };
    for (const Scheme* scheme : schemes_) {
      std::vector<Key> keys;
      for (const std::string& name : names) keys.push_back(scheme->key(name));
      Columns parts;
      std::size_t fewest = scheme->layout.is_one_hash() ? 0 : tried;
      for (const KeyPart& part : scheme->layout.parts()) {
        const auto [rows, column] = best_column([&](const WrittenHash& hash, std::size_t i) {
          return hash.is(part.of(keys[i]), part.bits);
        });
        fewest = std::min(fewest, rows);
        parts.push_back(column);
      }
      offer(fewest, parts);
      const auto [rows, column] = best_column([&](const WrittenHash& hash, std::size_t i) {
        return hash.is_key_of(*scheme, keys[i], names[i]);
      });
      const auto [high_rows, high] = best_column([&](const WrittenHash& hash, std::size_t i) {
        return scheme->layout.is_one_hash() && keys[i].hash >> 32 != 0 &&
               hash.is(keys[i].hash >> 32, 32);
      });
      if (high != column && 2 * high_rows > rows) offer(rows, {high, column});
      offer(rows, {column});
    }
  }

  bool are_beyond_chance(std::size_t matches, std::size_t tries) const {
    return is_beyond_chance(matches, static_cast<double>(tries) * use_.targets().chance());
  }

  // A word that fills a whole column, such as a language, counts once.
  void match(Choice& choice) const {
    std::set<TargetId> matched;
    for (const std::string_view row : choice.division->rows) {
      const auto hits = use_.targets().match(choice.layout.row_of(row).name);
      if (!hits.empty()) matched.insert(hits[0].target);
    }
    if (are_beyond_chance(matched.size(), choice.division->rows.size()))
      choice.rows = matched.size();
  }

  bool holds_targets(std::span<const std::string> cells) const {
    if (!use_.targets) return false;
    const Matcher& matcher = use_.targets();
    const auto is_target = [&](const std::string& cell) {
      for (std::size_t i = 0; i < matcher.schemes().size(); ++i) {
        for (const Key key : possible_keys(matcher.schemes()[i], hash_in_cell(cell))) {
          if (matcher.has(i, key)) return true;
        }
      }
      return false;
    };
    return are_beyond_chance(std::ranges::count_if(cells, is_target), cells.size());
  }

  // A hash and then a name, or three hashes, are read with any separator in each line.
  bool is_loose_form(const Division& division, const Division& pairs) const {
    if (form_ == LineForm::three_hashes)
      return use_.given_scheme == nullptr || use_.given_scheme->layout.rest_bits() > 0;
    // What looks like columns may be remarks after the hashes.
    if (form_ == LineForm::hash_first && pairs.columns[1].empty()) return true;
    return form_ == LineForm::hash_first && division.kinds[0] == ColumnKind::hash &&
           division.kinds[1] != ColumnKind::number && division.kinds[1] != ColumnKind::hash &&
           (division.layout.width == 2 || division.layout.separator == " ");
  }

  // Those of a kind that have no role yet.
  static Columns spare_columns(const Division& division, const ListLayout& layout,
                               ColumnKind kind) {
    Columns columns = division.columns_of(kind);
    std::erase_if(columns, [&](std::size_t column) {
      return column >= layout.width || column == layout.name_column ||
             std::ranges::count(layout.hash_columns, column) > 0 ||
             layout.other_columns.contains(column) ||
             (kind == ColumnKind::text && division.repeats_itself(column));
    });
    return columns;
  }

  Columns hash_columns(const Division& division, const ListLayout& layout) const {
    if (options_.hash_column) {
      const auto column = column_called(layout, *options_.hash_column);
      return column ? Columns{*column} : Columns();
    }
    if (division.titled_hashes.size() == 3) return division.titled_hashes;
    Columns columns = spare_columns(division, layout, ColumnKind::hash);
    // Names that match targets, and do not hash to what is beside them, have other numbers there.
    const bool doubted = columns.size() > 1 || layout.name_column;
    for (const std::size_t column : columns) {
      if (doubted && holds_targets(division.columns[column])) return {column};
    }
    if (!division.titled_hashes.empty()) return division.titled_hashes;
    if (!doubted && !columns.empty()) return columns;
    if (!use_.needs_hashes) return {};
    refuse(division,
           columns.empty() ? "no column holds hashes" : "several columns may be the hashes",
           "the `hash-column` option");
  }

  std::optional<std::size_t> name_column(const Division& division, ListLayout& layout) const {
    if (options_.name_column) return column_called(layout, *options_.name_column);
    if (division.titled_name) return division.titled_name;
    const Columns texts = spare_columns(division, layout, ColumnKind::text);
    // A column that is empty so far may hold the names of later rows.
    const Columns blank = spare_columns(division, layout, ColumnKind::empty);
    if (texts.empty())
      return blank.size() == 1 && layout.width == 2 ? std::optional(blank[0]) : std::nullopt;
    if (texts.size() == 1 && (use_.needs_names || layout.titles.empty())) return texts[0];
    if (use_.needs_names || !use_.needs_hashes)
      refuse(division, "it is unclear which column holds the names", "the `name-column` option");
    for (const std::size_t column : texts) {
      layout.warnings.push_back(
          fmt::format("{}: {} is left out, as it does not hash to the hashes; the `name-column` "
                      "option {} takes it",
                      file_, column_label(layout, column), column + 1));
    }
    return std::nullopt;
  }

  // The name column is chosen already if the targets showed it.
  ListLayout by_looks(const Division& division, ListLayout layout) const {
    layout.hash_columns = hash_columns(division, layout);
    if (!layout.name_column) layout.name_column = name_column(division, layout);
    if (!layout.name_column && layout.hash_columns.empty())
      refuse(division, "no column holds names", "the `name-column` option");
    return layout;
  }

  [[noreturn]] void refuse(const Division& division, std::string_view cause,
                           std::string_view option) const {
    throw InputError(fmt::format("{}: {}; give {} with a column's number or title{}", file_, cause,
                                 option, shown_columns(division)));
  }

  const std::string& file_;
  std::span<const ListRow> lines_;
  const ListOptions& options_;
  const ListUse& use_;
  LineForm form_;
  std::vector<const Scheme*> schemes_;
  std::vector<Division> divisions_;
};

}  // namespace

ListLayout choose_layout(const std::string& file, std::span<const ListRow> lines,
                         bool are_json_records, const ListOptions& options, const ListUse& use) {
  const LineForm form = are_json_records ? LineForm::json : commonest_form(lines);
  ListLayout layout = LayoutChooser(file, lines, form, options, use).choose();
  std::erase_if(layout.other_columns, [&](const auto& other) {
    return other.first == layout.name_column ||
           std::ranges::count(layout.hash_columns, other.first) > 0;
  });
  return layout;
}

}  // namespace unhash
