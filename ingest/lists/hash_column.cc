#include "ingest/lists/hash_column.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"

namespace unhash {
namespace {

constexpr std::string_view rounding_advice =
    "is a hash that a spreadsheet has rounded, and its last digits are lost; load the original "
    "list with that column as text";

std::string_view radix_word(Radix radix) {
  return radix == Radix::hex ? "hex" : "decimal";
}

}  // namespace

HashColumn::HashColumn(ListReader& list, Scheme scheme, std::optional<Radix> radix)
    : list_(&list),
      scheme_(std::move(scheme)),
      readings_{{{.radix = Radix::hex, .allowed = radix != Radix::decimal},
                 {.radix = Radix::decimal, .allowed = radix != Radix::hex}}} {}

std::optional<Key> HashColumn::read(const ListRow& row, Reading& reading) const {
  if (!reading.allowed) return std::nullopt;
  const std::optional<Key> key = parse_key(scheme_, row.hash, reading.radix);
  if (!key) {
    if (reading.bad++ < ListReader::most_lines_reported) reading.first_bad.push_back(row);
    return std::nullopt;
  }
  reading.keys.push_back(*key);
  const int bits = scheme_.layout.hash_bits();
  if (bits % 32 != 0 && scheme_.layout.rest_bits() == 0 &&
      parse_hash(trim(row.hash), reading.radix, bits).value_or(0) >> bits != 0 &&
      reading.cut++ == 0)
    reading.first_cut = row;
  return key;
}

bool HashColumn::add(const ListRow& row) {
  auto& [hex, decimal] = readings_;
  const std::optional<Key> in_hex = read(row, hex);
  const std::optional<Key> in_decimal = read(row, decimal);
  if (in_decimal) note_rounding(row);
  if (in_hex && in_decimal) {
    if (!first_ambiguous_ && in_hex != in_decimal) first_ambiguous_ = row;
    if (speaks_for(row, Radix::hex, *in_hex)) ++hex.evidence;
    if (speaks_for(row, Radix::decimal, *in_decimal)) ++decimal.evidence;
  }
  return in_hex || in_decimal;
}

HashColumn::Reading& HashColumn::likelier_reading() {
  auto& [hex, decimal] = readings_;
  if (!hex.allowed || !decimal.allowed) return hex.allowed ? hex : decimal;
  if (hex.bad != decimal.bad) return hex.bad < decimal.bad ? hex : decimal;
  if (hex.evidence != decimal.evidence) return hex.evidence > decimal.evidence ? hex : decimal;
  if (hex.bad > 0 && hex.first_bad[0].line != decimal.first_bad[0].line)
    return hex.first_bad[0].line > decimal.first_bad[0].line ? hex : decimal;
  if (!first_ambiguous_) return hex;
  list_->finish();  // Its other faults come first.
  throw InputError(list_->about(first_ambiguous_->line,
                                excerpt(first_ambiguous_->hash) +
                                    " may be hex or decimal, and no other line tells; give the "
                                    "`base` option hex or decimal"));
}

std::vector<Key> HashColumn::finish(std::vector<std::string>& warnings) && {
  Reading& reading = likelier_reading();
  const Reading& other = readings_[reading.radix == Radix::hex ? 1 : 0];
  if (reading.radix == Radix::decimal && all_rounded_ && rounded_ > 1 && first_long_number_) {
    throw InputError(
        list_->about(first_long_number_->line,
                     fmt::format("{} {}", excerpt(first_long_number_->hash), rounding_advice)));
  }
  for (const ListRow& row : reading.first_bad) {
    const bool last = &row == &reading.first_bad.back();
    list_->note_bad_line(row.line, fault_of(row, other),
                         last ? reading.bad - reading.first_bad.size() : 0);
  }
  if (reading.first_cut) {
    warnings.push_back(list_->about(
        reading.first_cut->line,
        fmt::format("{} is wider than the {} bits of scheme {}; the bits above are dropped from {}",
                    excerpt(reading.first_cut->hash), scheme_.layout.hash_bits(), scheme_.name,
                    counted(reading.cut, "line"))));
  }
  if (const auto doubt = doubt_of_width(reading.keys))
    warnings.push_back(fmt::format("{}: {}", list_->name(), *doubt));
  return std::move(reading.keys);
}

std::optional<std::string> HashColumn::doubt_of_width(std::span<const Key> keys) const {
  if (!scheme_.layout.is_one_hash() || keys.empty()) return std::nullopt;
  const int bits = scheme_.function.bits;
  const int widest = std::bit_width(std::ranges::max(keys).hash);
  const auto narrow = std::ranges::count_if(keys, [](Key key) { return key.hash >> 32 == 0; });
  if (bits > 40 && widest <= 32) {
    return fmt::format("no hash is wider than 32 bits, so scheme {} is probably the wrong one",
                       scheme_.name);
  }
  // Short names have small hashes under a polynomial, so those are no sign of anything.
  if (!is_wide(scheme_.function) || scheme_.function.algorithm->linear) return std::nullopt;
  if (narrow > 1) {
    return fmt::format(
        "{} of the {} hashes fit in 32 bits, so the list mixes widths, and no name will match "
        "those under scheme {}; import it under their own scheme too, with the `skip-bad-lines` "
        "option",
        format_count(narrow), format_count(keys.size()), scheme_.name);
  }
  // Chance leaves so many high bits clear once in a million lists.
  constexpr std::size_t telling_bits = 20;
  if ((bits - widest) * keys.size() < telling_bits) return std::nullopt;
  return fmt::format(
      "no hash is wider than {0} bits, but scheme {1} has {2}; if the list was cut short, few "
      "names will match, and it needs a scheme with bits = {0}",
      widest, scheme_.name, bits);
}

bool HashColumn::speaks_for(const ListRow& row, Radix radix, Key key) const {
  if (!row.name.empty() && scheme_.key(row.name) == key) return true;
  if (radix == Radix::decimal) return row.hash.starts_with('-');
  const bool padded = std::ssize(row.hash) == scheme_.hex_digits() && row.hash.starts_with('0');
  return padded && is_digit(row.hash[1]);
}

// A spreadsheet keeps 15 digits of a number, and may write zeros for the rest.
void HashColumn::note_rounding(const ListRow& row) {
  constexpr std::size_t kept_digits = 15;
  const std::string_view digits = std::string_view(row.hash).substr(row.hash.starts_with('-'));
  if (digits.size() < kept_digits + 3 || !std::ranges::all_of(digits, is_digit)) return;
  if (!first_long_number_) first_long_number_ = row;
  all_rounded_ = all_rounded_ && digits.find_last_not_of('0') < kept_digits;
  ++rounded_;
}

std::string HashColumn::fault_of(const ListRow& row, const Reading& other) const {
  const auto fault = [&](std::string_view cause) {
    return fmt::format("{} {}", excerpt(row.hash), cause);
  };
  if (is_rounded_number(row.hash)) return fault(rounding_advice);
  if (parse_key(scheme_, row.hash, other.radix)) {
    return fault(fmt::format("can only be {}, but {} rules that out", radix_word(other.radix),
                             other.first_bad.empty()
                                 ? "the list's form or the `base` option"
                                 : fmt::format("line {}", other.first_bad[0].line)));
  }
  if (scheme_.layout.rest_bits() > 0) {
    return fault(fmt::format("is not the {} hashes of scheme {}",
                             scheme_.layout.parts().size() == 3 ? "three" : "two", scheme_.name));
  }
  if (!looks_like_hash(row.hash)) return excerpt(row.text) + " is not a hash";
  const bool mixed = !readings_[0].keys.empty() || !readings_[1].keys.empty();
  return fault(fmt::format("is too wide for the {} bits of scheme {}{}", scheme_.layout.hash_bits(),
                           scheme_.name, mixed ? ", so the list mixes widths" : ""));
}

}  // namespace unhash
