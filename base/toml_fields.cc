#include "base/toml_fields.h"

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>
#undef TOML_ENABLE_FORMATTERS
#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"

namespace unhash {

// A copy of a table would lose its line numbers, so inner tables point into the document.
struct TomlFields::Table {
  std::shared_ptr<const toml::table> document;
  const toml::table* values = document.get();

  const toml::node* take(std::string_view key, std::set<std::string, std::less<>>& taken) const {
    taken.emplace(key);
    return values->get(key);
  }
};

TomlFields::TomlFields(std::string_view toml, std::string_view origin) : origin_(origin) {
  try {
    table_ = std::make_shared<Table>(Table{std::make_shared<toml::table>(toml::parse(toml))});
  } catch (const toml::parse_error& error) {
    const bool too_large = error.description().find("representable") != std::string_view::npos;
    throw InputError(fmt::format("{}: line {}: {}{}", origin, error.source().begin.line,
                                 error.description(),
                                 too_large ? "; put so large a number in quotes" : ""));
  }
}

TomlFields::TomlFields(std::shared_ptr<const Table> table, std::string_view origin)
    : origin_(origin), table_(std::move(table)) {}

void TomlFields::check(bool holds, std::string_view key, std::string_view demand) const {
  if (holds) return;
  const toml::node* node = has(key) ? table_->values->get(key) : table_->values;
  const std::string place =
      node != table_->document.get() ? fmt::format(" line {}:", node->source().begin.line) : "";
  throw InputError(fmt::format("{}:{} `{}` {}", origin_, place, key, demand));
}

bool TomlFields::has(std::string_view key) const {
  return table_->values->contains(key);
}

std::string TomlFields::text(std::string_view key) {
  const toml::node* node = table_->take(key, taken_);
  check(!node || node->is_string(), key, "must be text in quotes");
  return node ? node->as_string()->get() : "";
}

std::string TomlFields::text_or_number(std::string_view key) {
  const toml::node* node = table_->take(key, taken_);
  return node && node->is_integer() ? std::to_string(node->as_integer()->get()) : text(key);
}

std::vector<std::string> TomlFields::texts(std::string_view key) {
  std::vector<std::string> values;
  const toml::node* node = table_->take(key, taken_);
  if (!node) return values;
  if (node->is_string()) return {text(key)};
  check(node->is_array(), key, "must be a list of texts");
  for (const toml::node& item : *node->as_array()) {
    check(item.is_string(), key, "must be a list of texts");
    values.push_back(item.as_string()->get());
  }
  return values;
}

bool TomlFields::flag(std::string_view key) {
  const toml::node* node = table_->take(key, taken_);
  check(!node || node->is_boolean(), key, "must be true or false");
  return node && node->as_boolean()->get();
}

std::vector<TomlFields> TomlFields::tables(std::string_view key) {
  std::vector<TomlFields> inner;
  const toml::node* node = table_->take(key, taken_);
  if (!node) return inner;
  check(node->is_array_of_tables(), key, "must be a list of tables, each headed in [[ ]]");
  for (const toml::node& item : *node->as_array()) {
    inner.push_back({std::make_shared<Table>(Table{table_->document, item.as_table()}), origin_});
  }
  return inner;
}

std::uint64_t TomlFields::number(std::string_view key, std::uint64_t fallback, std::uint64_t mask) {
  const toml::node* node = table_->take(key, taken_);
  if (!node) return fallback & mask;
  std::optional<std::uint64_t> value;
  if (const auto* integer = node->as_integer()) {
    value = static_cast<std::uint64_t>(integer->get());
    if (integer->get() < 0 && ~*value <= mask / 2) *value &= mask;
  } else if (const auto* quoted = node->as_string()) {
    const std::string digits = to_lower(quoted->get());
    value = digits.starts_with("0x") ? parse_integer<std::uint64_t>(digits.substr(2), 16)
                                     : parse_integer<std::uint64_t>(digits);
  }
  check(value && *value <= mask, key, fmt::format("must be a number from 0 to {:#x}", mask));
  return value.value_or(0);
}

double TomlFields::real(std::string_view key, double fallback) {
  const toml::node* node = table_->take(key, taken_);
  check(!node || node->is_number(), key, "must be a number");
  return node ? node->value_or(fallback) : fallback;
}

std::size_t TomlFields::place_among(std::string_view key, std::span<const std::string_view> names) {
  if (!has(key)) return 0;
  const auto found = std::ranges::find(names, text(key));
  std::string all;
  for (const std::string_view name : names) all += fmt::format(" {}", name);
  check(found != names.end(), key, "must be one of:" + all);
  return found - names.begin();
}

void TomlFields::refuse_the_rest(std::string_view owner) const {
  for (const auto& [key, value] : *table_->values) {
    check(taken_.contains(key.str()), key.str(), fmt::format("is not a setting of {}", owner));
  }
}

}  // namespace unhash
