#include "hash/notation.h"

#include <algorithm>

#include "base/text.h"
#include "base/units.h"

namespace unhash {
namespace {

bool take_mark(std::string_view& text, std::string_view mark) {
  if (text.size() < mark.size() || to_lower(text.substr(0, mark.size())) != mark) return false;
  text.remove_prefix(mark.size());
  return true;
}

// Splits a written key into a word for each part. Gives nothing if their numbers differ.
std::vector<std::string_view> words_of_parts(const KeyLayout& layout, std::string_view text) {
  constexpr std::string_view separators = " \t,;/\\=.";
  const bool joined = std::ssize(text) * 4 == layout.hash_bits() + layout.rest_bits() &&
                      text.find_first_of(separators) == std::string_view::npos;
  const bool swapped = text.find('=') != std::string_view::npos;
  std::vector<std::string_view> words;
  for (const KeyPart& part : layout.parts()) {
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
    words.push_back(text.substr(0, joined ? part.bits / 4 : text.find_first_of(separators)));
    text.remove_prefix(words.back().size());
  }
  if (!text.empty() || words.back().empty()) return {};
  if (swapped) std::swap(words[0], words[1]);
  return words;
}

std::optional<std::uint64_t> parse_part(const Scheme& scheme, const KeyPart& part,
                                        std::string_view text, Radix radix) {
  const auto hash = parse_hash(text, radix, part.bits);
  if (part.covers != Covers::extension) return hash;
  // A short word such as "dae" is an extension, although it reads as hex.
  if (hash && (text.size() > 5 || *hash == 0)) return hash;
  const bool word =
      std::ranges::all_of(text, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
  const bool mistyped_hash = text.size() >= 8 && std::ranges::any_of(text, is_digit);
  if (!word || mistyped_hash) return std::nullopt;
  return scheme.value_of(part, text);
}

// The high half of a wide hash, a blank, and its low half.
std::optional<std::uint64_t> parse_halves(std::string_view text, Radix radix) {
  const std::size_t blank = text.find(' ');
  const auto high = parse_hash(text.substr(0, blank), radix, 32);
  const auto low = parse_hash(text.substr(blank + 1), radix, 32);
  return high && low ? std::optional(*high << 32 | *low) : std::nullopt;
}

}  // namespace

std::optional<std::uint64_t> parse_hash(std::string_view text, Radix radix, int bits) {
  const std::uint64_t highest = bits <= 32 ? 0xFFFFFFFF : ~std::uint64_t{0};
  if (take_mark(text, "-")) {
    const auto size = parse_integer<std::uint64_t>(text);
    if (!size || *size > highest / 2 + 1) return std::nullopt;
    return (0 - *size) & highest;
  }
  if (take_mark(text, "hash_")) radix = Radix::hex;
  if (take_mark(text, "0x")) radix = Radix::hex;
  const auto value = parse_integer<std::uint64_t>(text, radix == Radix::hex ? 16 : 10);
  return value && *value <= highest ? value : std::nullopt;
}

std::optional<Key> parse_key(const Scheme& scheme, std::string_view text, Radix radix) {
  text = trim(text);
  const KeyLayout& layout = scheme.layout;
  const bool is_digest = radix == Radix::hex && !text.empty() &&
                         text.size() == scheme.function.algorithm->digest_digits &&
                         text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
  if (is_digest && layout.is_one_hash())
    return Key{scheme.function.published(parse_hash(text.substr(0, 16), radix, 64).value_or(0))};
  if (is_digest) text = text.substr(0, 32);
  const bool is_parted = text.find(' ') != text.npos;
  if (layout.is_one_hash() || (layout.rest_bits() == 0 && !is_parted)) {
    const auto hash = is_parted && layout.hash_bits() > 32
                          ? parse_halves(text, radix)
                          : parse_hash(text, radix, layout.hash_bits());
    if (!hash) return std::nullopt;
    // Lists often hold the whole hash of which a game keeps only the low bits.
    return Key{(*hash & KeyPart{.bits = layout.hash_bits()}.mask()) | scheme.function.forced_bits};
  }
  const std::vector<std::string_view> words = words_of_parts(layout, text);
  if (words.empty()) return std::nullopt;
  Key key;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto value = parse_part(scheme, layout.parts()[i], words[i], radix);
    if (!value) return std::nullopt;
    layout.parts()[i].put(key, *value);
  }
  return key;
}

std::vector<Key> possible_keys(const Scheme& scheme, std::string_view text) {
  std::vector<Key> keys;
  for (const Radix radix : {Radix::hex, Radix::decimal}) {
    const auto key = parse_key(scheme, text, radix);
    if (key && (keys.empty() || keys.front() != *key)) keys.push_back(*key);
  }
  return keys;
}

bool is_rounded_number(std::string_view text) {
  take_mark(text, "-");
  // A fraction shows that the number has been through floating point.
  if (text.size() > 17 && text.ends_with(".0"))
    return std::ranges::all_of(text.substr(0, text.size() - 2), is_digit);
  const std::size_t exponent = text.find_first_of("eE");
  if (exponent == 0 || exponent == std::string_view::npos) return false;
  const std::string_view mantissa = text.substr(0, exponent);
  std::string_view power = text.substr(exponent + 1);
  const bool marked =
      take_mark(power, "+") || mantissa.find_first_of(".,") != std::string_view::npos;
  return marked && is_digit(mantissa[0]) && parse_integer<unsigned>(power) &&
         mantissa.find_first_not_of("0123456789.,") == std::string_view::npos;
}

}  // namespace unhash
