#include "reports/update/row_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "base/json.h"
#include "base/text.h"
#include "ingest/lists/name_column.h"
#include "ingest/lists/wwnames.h"

namespace unhash {

RowWriter::RowWriter(const ListLayout& layout, bool is_wwnames, const Scheme& scheme,
                     std::vector<KeyedRow> models)
    : layout_(layout), is_wwnames_(is_wwnames), models_(std::move(models)) {
  std::ranges::stable_partition(models_, [](const KeyedRow& one) { return !one.row.name.empty(); });
  notation_ = evident_notation(scheme);
  const bool loose = layout.form == LineForm::hash_first || layout.form == LineForm::three_hashes;
  if (!models_.empty()) model_ = models_[0].row.text;
  if (loose && models_[0].row.name.empty())
    model_ =
        std::string(layout.cells(model_)[0]) + (models_[0].row.type.empty() ? " name" : ",name");
  model_ = with_all_cells(model_);
  for (std::size_t column = 0; column < layout.width; ++column) {
    const auto agrees = [&](const KeyedRow& one) {
      return layout.cells(one.row.text)[column] == layout.cells(model_)[column];
    };
    is_constant_.push_back(layout.titles.empty() &&
                           (models_.size() > 1 || layout.separator == ":") &&
                           std::ranges::all_of(models_, agrees));
  }
}

// The parts that have columns of their own are parted by blanks, as in ListRow::hash.
std::string RowWriter::written_hash(const HashNotation& notation, const Scheme& scheme,
                                    Key key) const {
  const auto cased = [&](std::string text) {
    for (char& c : text) c = notation.capitals ? to_upper(c) : c;
    return std::string(notation.mark) + text;
  };
  const auto number = [&](std::uint64_t value, int bits) {
    value &= KeyPart{.bits = bits}.mask();
    if (notation.radix == Radix::hex)
      return cased(fmt::format("{:0{}x}", value, notation.padded ? (bits + 3) / 4 : 1));
    if (!notation.is_signed) return std::to_string(value);
    return std::to_string(bits <= 32 ? static_cast<std::int32_t>(value)
                                     : static_cast<std::int64_t>(value));
  };
  if (layout_.hash_columns.size() <= 1 && scheme.layout.rest_bits() == 0)
    return number(key.hash, std::min(notation.bits, scheme.layout.hash_bits()));
  if (scheme.layout.is_one_hash()) return number(key.hash >> 32, 32) + ' ' + number(key.hash, 32);
  std::vector<std::string> parts;
  for (const KeyPart& part : scheme.layout.parts())
    parts.push_back(number(part.of(key), part.bits));
  if (notation.padded || layout_.hash_columns.size() > 1)
    return fmt::to_string(fmt::join(parts, " "));
  std::string joined = scheme.format(key);
  std::erase(joined, ' ');
  return cased(joined);
}

// The one that writes the most of the list's hashes as the list does.
RowWriter::HashNotation RowWriter::evident_notation(const Scheme& scheme) const {
  int bits = 64;
  for (const KeyedRow& model : models_) {
    if (const auto fit = fit_pair(scheme, model.row))
      bits = std::min(bits, fit->cut_to.value_or(64));
  }
  // Call of Duty's lists, with their commas, do not pad; most others do.
  const bool pads = layout_.form != LineForm::hash_first ||
                    models_[0].row.text.find(',') != models_[0].row.hash.size();
  std::vector<HashNotation> notations;
  for (const int kept : {64, bits}) {
    for (const std::string_view mark : {"", "0x", "0X", "hash_", "Hash_", "HASH_"}) {
      for (const bool capitals : {false, true}) {
        for (const bool padded : {pads, !pads})
          notations.push_back({Radix::hex, mark, capitals, padded, false, kept});
      }
    }
    for (const bool is_signed : {false, true})
      notations.push_back(
          {.radix = Radix::decimal, .padded = true, .is_signed = is_signed, .bits = kept});
  }
  return std::ranges::max(notations, {}, [&](const HashNotation& notation) {
    return std::ranges::count_if(models_, [&](const KeyedRow& model) {
      return written_hash(notation, scheme, model.key) == model.row.hash;
    });
  });
}

// A short row of a table gets its last cells, and an object the member for its name.
std::string RowWriter::with_all_cells(std::string text) const {
  if (layout_.form == LineForm::json && layout_.cells(text)[*layout_.name_column].empty() &&
      trim(text).ends_with('}')) {
    const std::size_t inside = text.find('{') + 1;
    const std::string indent =
        text.substr(inside, text.find_first_not_of(" \t\r\n", inside) - inside);
    const std::string_view blank = text.find("\": ") != text.npos ? " " : "";
    text.insert(text.find_last_not_of(" \t\r\n", text.rfind('}') - 1) + 1,
                fmt::format(",{}{}:{}null", indent.empty() ? blank : indent,
                            Json(layout_.titles[*layout_.name_column]).text(), blank));
  }
  for (std::size_t i = 0; layout_.form == LineForm::table && i < layout_.width &&
                          layout_.cells(text).back().data() == nullptr;
       ++i)
    text.append(layout_.separator).append(layout_.separator == " " ? "-" : "");
  return text;
}

// With the model's padding and quotes.
std::string RowWriter::cell_like(std::string_view model, std::string_view value) const {
  if (layout_.form == LineForm::json) {
    const bool number = !model.starts_with('"') && model != "null" && !value.empty() &&
                        nlohmann::json::parse(value, nullptr, false).is_number();
    if (number) return std::string(value);
    return (model.starts_with('"') ? Json(value) : Json::unless_empty(value)).text();
  }
  if (value.empty() && layout_.separator == " ") return "-";
  std::string_view risky = layout_.separator.find_first_of(",;\t|") == 0 ? layout_.separator : "";
  if (layout_.form != LineForm::table && model.data() != model_.data() && model.data()[-1] == ',')
    risky = ",";
  if (trim(model).starts_with('"') && model.find_first_of(risky) == model.npos) risky = value;
  return std::string(model.substr(0, trim(model).empty() ? 0 : model.find_first_not_of(" \t"))) +
         quoted_cell(value, risky);
}

// With a type where the model has one, and with what ends a constant in source code.
std::string RowWriter::hash_cell_like(std::string_view model, std::string_view hash,
                                      std::string_view type) const {
  const std::string old = layout_.value(model);
  std::string text(hash);
  if (const std::string_view model_type = type_in_cell(old); !model_type.empty() && !type.empty()) {
    text += '.';
    for (const char c : type)
      text += std::ranges::any_of(model_type, is_lower) ? to_lower(c) : to_upper(c);
  }
  const std::string old_hash = hash_in_cell(old);
  const std::string_view rest =
      trim(old).starts_with(old_hash) ? trim(old).substr(old_hash.size()) : "";
  return cell_like(model, text).append(rest.substr(0, rest.find_first_not_of("uUlL,;")));
}

// For the columns of our own exports, and that of the folder.
std::optional<std::string> RowWriter::own_value(std::size_t column,
                                                const ChosenName& chosen) const {
  const std::string title = layout_.titles.empty() ? "" : to_lower(trim(layout_.titles[column]));
  if (title == "scheme") return chosen.scheme->name;
  const auto has = [&](std::string ListRow::*member) {
    return std::ranges::count(layout_.other_columns | std::views::values, member) > 0;
  };
  if (const auto other = layout_.other_columns.find(column);
      other != layout_.other_columns.end() && other->second == &ListRow::folder) {
    const std::string_view folder = directory_of(chosen.name);
    const bool slashed = models_.empty() || base_name_of(models_[0].row.folder).empty();
    return std::string(slashed ? folder : folder.substr(0, folder.size() - 1));
  }
  // Another list may mean something else by these.
  if (!has(&ListRow::status) || !has(&ListRow::confidence) || !has(&ListRow::strategy))
    return std::nullopt;
  if (title == "status") return chosen.status;
  if (title == "confidence") return fmt::format("{:.6g}", chosen.confidence);
  if (title == "strategy") return chosen.strategy;
  return title == "time" ? std::optional(chosen.time) : std::nullopt;
}

std::string RowWriter::with_comma(std::string text) const {
  const auto constant_in = [&](std::string_view row) {
    const std::string_view cell = layout_.cells(row)[layout_.hash_columns.back()];
    return trim(cell.substr(0, cell.find('/')));
  };
  const std::string_view constant = constant_in(text);
  if (constant_in(model_).ends_with(',') && !constant.empty() && !constant.ends_with(','))
    text.insert(constant.data() + constant.size() - text.data(), ",");
  return text;
}

std::vector<std::size_t> RowWriter::columns_left_empty() const {
  std::vector<std::size_t> columns;
  const Scheme unnamed;
  for (std::size_t column = 0; column < layout_.width; ++column) {
    const bool filled = column == layout_.name_column || is_constant_[column] ||
                        std::ranges::count(layout_.hash_columns, column) > 0 ||
                        own_value(column, {.scheme = &unnamed});
    if (!filled && !trim(layout_.value(layout_.cells(model_)[column])).empty())
      columns.push_back(column);
  }
  return columns;
}

std::string RowWriter::row(const ChosenName& chosen, std::string_view type,
                           const ListRow* old) const {
  if (layout_.form == LineForm::name) return is_wwnames_ ? wwnames_line(chosen.name) : chosen.name;
  // A hash that stood alone gets the cells of the model around it.
  const bool in_place = old != nullptr &&
                        (layout_.form == LineForm::json || layout_.form == LineForm::table) &&
                        hash_in_cell(old->text) != old->hash;
  const std::string own_text = in_place ? with_all_cells(old->text) : "";
  const std::string_view text = in_place ? own_text : model_;
  const std::vector<std::string_view> cells = layout_.cells(text);
  const std::vector<std::string_view> model = layout_.cells(model_);
  const std::string hash =
      old != nullptr ? old->hash : written_hash(notation_, *chosen.scheme, chosen.key);
  const std::vector<std::string_view> parts =
      split(hash, layout_.hash_columns.size() > 1 ? ' ' : '\n');
  // A file with a header is likely to be opened in a spreadsheet.
  const bool guarded = layout_.header_line > 0 && spreadsheet_would_alter(chosen.name);

  std::map<std::size_t, std::size_t, std::greater<>> columns;  // By their place, from the last.
  for (std::size_t column = 0; column < layout_.width; ++column) {
    if (cells[column].data() != nullptr) columns[cells[column].data() - text.data()] = column;
  }
  std::string result(text);
  for (const auto& [at, column] : columns) {
    const std::size_t part =
        std::ranges::find(layout_.hash_columns, column) - layout_.hash_columns.begin();
    std::optional<std::string> value = own_value(column, chosen);
    const bool is_hash = part < std::min(layout_.hash_columns.size(), parts.size());
    if (is_hash) value = parts[part];
    if (column == layout_.name_column) {
      value = (guarded ? "'" : "") + chosen.name;
    } else if (in_place ? !value || !trim(layout_.value(cells[column])).empty()
                        : !value && is_constant_[column]) {
      continue;
    }
    result.replace(at, cells[column].size(),
                   is_hash ? hash_cell_like(model[column], *value, type)
                           : cell_like(model[column], value.value_or("")));
  }
  return result;
}

}  // namespace unhash
