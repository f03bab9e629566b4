// Reads the TOML description of a table.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/text.h"
#include "base/toml_fields.h"
#include "base/units.h"
#include "ingest/archives/layouts/table_layout.h"

namespace unhash {
namespace {

constexpr std::size_t most_fields = 64;
constexpr std::size_t widest_padding = 4096;

Codec codec_named(const TomlFields& fields, std::string_view key, std::string_view word) {
  std::string all;
  for (const auto& [name, codec] : layout_codecs) {
    if (name == word) return codec;
    all.append(" ").append(name);
  }
  fields.check(false, key, "must be of these:" + all);
  return Codec::plain;
}

// Each word is NAME:BYTES, and may end in "le" or "be". Returns the names that a row's formulas
// know.
std::vector<std::string> read_row(TomlFields& fields, TableLayout& layout) {
  std::vector<std::string> names = {"end", "table", "table_end", "base", "number"};
  const std::string row = fields.text("row");
  for (std::string_view word : split(row, ' ')) {
    if (word.empty()) continue;
    TableLayout::Field field = {0, layout.order};
    const std::string name(word.substr(0, word.find(':')));
    const std::string quoted = "has '" + printable(word) + "', ";
    word.remove_prefix(std::min(word.size(), name.size() + 1));
    if (word.ends_with("le") || word.ends_with("be")) {
      field.order = word.ends_with("le") ? std::endian::little : std::endian::big;
      word.remove_suffix(2);
    }
    field.size = parse_integer<std::size_t>(word).value_or(0);
    layout.row_size += field.size;
    if (name == "key" && field.size == 16) {
      layout.fields.push_back(field = {8, std::endian::big});
      names.emplace_back("key");
    }
    fields.check(field.size >= 1 && field.size <= (name == "_" ? widest_padding : 8), "row",
                 quoted + "but a field is NAME:BYTES, of 1 to 8 bytes, or 16 for a key");
    layout.fields.push_back(field);
    names.push_back(word == "16" && name == "key" ? "key_rest" : name);
    fields.check(name == "_" || std::ranges::count(names, names.back()) == 1, "row",
                 quoted + "whose name is taken");
    fields.check(layout.fields.size() <= most_fields, "row", "has too many fields");
  }
  fields.check(!layout.fields.empty(), "row", "is missing");
  return names;
}

void read_formulas(TomlFields& fields, TableLayout& layout, const std::vector<std::string>& names) {
  const auto formula = [&](std::string_view key, std::size_t known) -> std::optional<Formula> {
    const bool of_row = known == names.size();
    // A field with the name of a role has that role.
    if (!fields.has(key) && (!of_row || std::ranges::count(names, key) == 0)) return std::nullopt;
    const std::string text = fields.has(key) ? fields.text_or_number(key) : std::string(key);
    try {
      return Formula(text, std::span(names).first(known), !of_row);
    } catch (const InputError& error) {
      fields.check(false, key, error.what());
      throw;
    }
  };
  layout.when = formula("when", TableLayout::table_start);
  layout.table = formula("table", TableLayout::table_start);
  layout.rows = formula("rows", TableLayout::table_end);
  layout.table_stored = formula("table_stored", TableLayout::table_end);
  layout.base = formula("base", TableLayout::members_base);
  for (const auto& [key, role] : {std::pair("key", &layout.key),
                                  {"key_rest", &layout.key_rest},
                                  {"skip", &layout.skip},
                                  {"offset", &layout.offset},
                                  {"stored", &layout.stored},
                                  {"size", &layout.size},
                                  {"codec", &layout.codec},
                                  {"volume", &layout.volume}})
    *role = formula(key, names.size());
  fields.check(layout.key.has_value(), "row", "has no field named key, and there is no `key`");
  fields.check(!layout.offset || layout.stored || layout.size, "row",
               "gives an offset but no size");
}

Scheme scheme_of(TomlFields& fields, std::string_view own, std::string_view origin,
                 const Scheme* fallback) {
  const std::string name = fields.text("scheme");
  if (!own.empty()) return parse_scheme(own, origin);
  if (name.empty() && fallback != nullptr) return *fallback;
  const auto found = std::ranges::find(built_in_schemes(), name, &Scheme::name);
  fields.check(found != built_in_schemes().end(), "scheme",
               "must name a built-in scheme, unless a last section [scheme] describes one");
  return *found;
}

}  // namespace

std::shared_ptr<const TableLayout> parse_layout(std::string_view toml, std::string_view origin,
                                                const Scheme* fallback) {
  const auto [head, own_scheme] = split_at_scheme(toml);
  TomlFields fields(head, origin);
  fields.check(fields.number("version", 1, 0xFFFF) == 1, "version", "is from a newer unhash");
  fields.require("name");
  TableLayout layout = {fields.text("name"), std::string(toml),
                        scheme_of(fields, own_scheme, origin, fallback), fields.text("magic")};
  if (own_scheme.empty() && !fields.has("scheme"))
    layout.toml += "\n[scheme]\n" + layout.scheme.toml;
  fields.check(!layout.name.empty(), "name", "is empty");
  for (const std::string& pattern : fields.texts("files")) {
    fields.check(std::ranges::count(pattern, '*') <= 1, "files", "may have one * in each name");
    layout.files.push_back(to_lower(pattern));
  }
  constexpr auto orders = std::to_array<std::string_view>({"little", "big"});
  if (fields.choice<int>("order", orders) == 1) layout.order = std::endian::big;
  read_formulas(fields, layout, read_row(fields, layout));
  fields.check(!layout.magic.empty() || !layout.files.empty() || layout.when, "files",
               "is missing: that, `magic` or `when` must say which files are meant");
  fields.check(layout.key_rest.has_value() == (layout.scheme.layout.rest_bits() > 0), "key_rest",
               "must be given if, and only if, the scheme's keys have over 64 bits");
  for (const std::string& word : fields.texts("codecs"))
    layout.codecs.push_back(codec_named(fields, "codecs", word));
  if (layout.codecs.empty()) layout.codecs = {Codec::plain};
  if (fields.has("table_codec")) {
    layout.table_codec = codec_named(fields, "table_codec", fields.text("table_codec"));
    fields.require("rows");
    fields.require("table_stored");
  }
  layout.data = fields.text("data");
  fields.check(layout.data.find_first_of(std::string_view("/\\:\0", 4)) == std::string::npos,
               "data", "must be the name of a file beside the index");
  for (std::size_t at = 0; (at = layout.data.find('{', at)) != std::string::npos; ++at) {
    const std::string_view hole = std::string_view(layout.data).substr(at);
    fields.check(hole.starts_with("{stem}") || hole.starts_with("{volume"), "data",
                 "may have no other holes than {stem} and {volume}");
  }
  layout.kind = fields.text("kind");
  fields.refuse_the_rest("a layout");
  return std::make_shared<TableLayout>(std::move(layout));
}

}  // namespace unhash
