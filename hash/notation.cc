#include "hash/notation.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/units.h"

namespace unhash {
namespace {

bool take_mark(std::string_view& text, std::string_view mark) {
  if (text.size() < mark.size() || to_lower(text.substr(0, mark.size())) != mark) return false;
  text.remove_prefix(mark.size());
  return true;
}

// The path hash, the name hash and the extension, in that order.
std::optional<std::array<std::string_view, 3>> three_parts(std::string_view text) {
  constexpr std::string_view separators = " \t,;/\\=.";
  if (text.size() == 24 && text.find_first_of(separators) == std::string_view::npos) {
    return {{text.substr(0, 8), text.substr(8, 8), text.substr(16)}};
  }
  const bool name_first = text.find('=') != std::string_view::npos;
  std::array<std::string_view, 3> parts;
  for (std::string_view& part : parts) {
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
    part = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(part.size());
  }
  if (!text.empty() || parts[2].empty()) return std::nullopt;
  if (name_first) std::swap(parts[0], parts[1]);
  return parts;
}

std::optional<std::uint64_t> extension_hash(const Scheme& scheme, std::string_view text,
                                            Radix radix) {
  // A short word such as "dae" is an extension, although it reads as hex.
  const auto hash = parse_hash(text, radix, 32);
  if (hash && (text.size() > 5 || *hash == 0)) return hash;
  const bool word =
      std::ranges::all_of(text, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
  const bool mistyped_hash = text.size() >= 8 && std::ranges::any_of(text, is_digit);
  if (!word || mistyped_hash) return std::nullopt;
  return scheme.hash(text);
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
  if (scheme.layout == Layout::whole) {
    const HashFunction& function = scheme.function;
    const auto hash = parse_hash(text, radix, function.bits);
    if (!hash) return std::nullopt;
    // Lists often hold the whole hash of which a game keeps only the low bits.
    return Key{(*hash & function.mask()) | function.forced_bits};
  }
  const auto parts = three_parts(text);
  if (!parts) return std::nullopt;
  const auto path = parse_hash((*parts)[0], radix, 32);
  const auto name = parse_hash((*parts)[1], radix, 32);
  const auto extension = extension_hash(scheme, (*parts)[2], radix);
  if (!path || !name || !extension) return std::nullopt;
  return Key{*path << 32 | *name, static_cast<std::uint32_t>(*extension)};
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
