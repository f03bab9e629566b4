// Reads the TOML description of a scheme. docs/formats.md lists its keys.

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>
#undef TOML_ENABLE_FORMATTERS
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>
#include <span>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"
#include "hash/description.h"

namespace unhash {
namespace {

// Hands out the values of a TOML table by type, and notices those that nobody asked for.
class Fields {
 public:
  Fields(std::string_view toml, std::string_view origin) : origin_(origin) {
    try {
      table_ = toml::parse(toml);
    } catch (const toml::parse_error& error) {
      const bool too_large = error.description().find("representable") != std::string_view::npos;
      throw InputError(fmt::format("{}: line {}: {}{}", origin, error.source().begin.line,
                                   error.description(),
                                   too_large ? "; put so large a number in quotes" : ""));
    }
  }

  void check(bool holds, std::string_view key, std::string_view demand) const {
    if (holds) return;
    const toml::node* node = table_.get(key);
    const std::string place = node ? fmt::format(" line {}:", node->source().begin.line) : "";
    throw InputError(fmt::format("{}:{} `{}` {}", origin_, place, key, demand));
  }

  void require(std::string_view key) const { check(table_.contains(key), key, "is missing"); }

  std::string text(std::string_view key) {
    const toml::node* node = take(key);
    check(!node || node->is_string(), key, "must be text in quotes");
    return node ? node->as_string()->get() : "";
  }

  std::vector<std::string> texts(std::string_view key) {
    std::vector<std::string> values;
    const toml::node* node = take(key);
    if (!node) return values;
    check(node->is_array(), key, "must be a list of texts");
    for (const toml::node& item : *node->as_array()) {
      check(item.is_string(), key, "must be a list of texts");
      values.push_back(item.as_string()->get());
    }
    return values;
  }

  bool flag(std::string_view key) {
    const toml::node* node = take(key);
    check(!node || node->is_boolean(), key, "must be true or false");
    return node && node->as_boolean()->get();
  }

  // TOML's integers end at 2^63, so a number may also be given as text. Negative ones wrap.
  std::uint64_t number(std::string_view key, std::uint64_t fallback, std::uint64_t mask) {
    const toml::node* node = take(key);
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

  // The first of `names` is the default.
  template <class Enum>
  Enum choice(std::string_view key, std::span<const std::string_view> names) {
    if (!table_.contains(key)) return Enum{};
    const auto found = std::ranges::find(names, text(key));
    std::string all;
    for (const std::string_view name : names) all += fmt::format(" {}", name);
    check(found != names.end(), key, "must be one of:" + all);
    return static_cast<Enum>(found - names.begin());
  }

  void refuse_the_rest() const {
    for (const auto& [key, value] : table_) {
      check(taken_.contains(key.str()), key.str(),
            "is not a setting of this algorithm or a scheme");
    }
  }

 private:
  const toml::node* take(std::string_view key) {
    taken_.insert(key);
    return table_.get(key);
  }

  std::string_view origin_;
  toml::table table_;
  std::set<std::string_view> taken_;
};

void read_widths(Fields& fields, HashFunction& function) {
  const Algorithm algorithm = function.algorithm;
  const bool either = algorithm <= Algorithm::crc;
  const bool narrow = algorithm == Algorithm::mix_crc || algorithm == Algorithm::mix_classic ||
                      algorithm == Algorithm::joaat;
  const std::uint64_t widest = narrow ? 32 : 64;
  if (either) fields.require("bits");
  function.bits = fields.number("bits", widest, 0xFF);
  fields.check(function.bits >= 8 && function.bits <= widest, "bits",
               fmt::format("must be from 8 to {}", widest));
  function.state_bits =
      either ? fields.number("state_bits", function.bits <= 32 ? 32 : 64, 0xFF) : widest;
  fields.check((function.state_bits == 32 || function.state_bits == 64) &&
                   function.bits <= function.state_bits,
               "state_bits", "must be 32 or 64, and no less than `bits`");
}

// A constant that is left out has the value that the algorithm's authors gave it.
void read_constants(Fields& fields, HashFunction& function) {
  const bool wide = function.state_bits == 64;
  const auto constant = [&](std::string_view key, std::uint64_t fallback = 0) {
    return fields.number(key, fallback, wide ? ~std::uint64_t{0} : 0xFFFFFFFF);
  };
  std::uint64_t seed = 0;
  std::uint64_t final_xor = 0;
  switch (function.algorithm) {
    case Algorithm::polynomial:
      fields.require("multiplier");
      function.multiplier = constant("multiplier");
      function.addend = constant("addend");
      function.add_first = fields.flag("add_first");
      break;
    case Algorithm::fnv1:
    case Algorithm::fnv1a:
      function.multiplier = constant("multiplier", wide ? 0x100000001B3 : 0x01000193);
      seed = wide ? 0xCBF29CE484222325 : 0x811C9DC5;
      break;
    case Algorithm::crc:
    case Algorithm::mix_crc:
      function.multiplier = constant("polynomial", wide ? 0xC96C5795D7870F42 : 0xEDB88320);
      fields.check(function.multiplier != 0, "polynomial", "must not be 0");
      seed = final_xor = ~std::uint64_t{0} >> std::countl_zero(function.multiplier);
      break;
    case Algorithm::lookup3:
      function.swap_halves = fields.flag("swap_halves");
      break;
    default:
      break;
  }
  if (function.algorithm != Algorithm::mpq) function.seed = constant("seed", seed);
  function.final_xor = constant("final_xor", final_xor);
  function.forced_bits = fields.number("forced_bits", 0, function.mask());
}

// The algebra of hash/placement.h rests on all of these.
bool suits_three_hashes(const Scheme& scheme) {
  const HashFunction& function = scheme.function;
  return function.algorithm == Algorithm::polynomial && function.bits == 32 &&
         function.state_bits == 32 && function.multiplier % 2 == 1 && function.final_xor == 0 &&
         function.forced_bits == 0 && scheme.spelling.prefix.empty() &&
         scheme.spelling.encoding == Encoding::bytes;
}

bool is_scheme_name(std::string_view name) {
  return !name.empty() && name.size() <= 64 && std::ranges::all_of(name, [](char c) {
    return is_letter(c) || is_digit(c) || c == '-' || c == '_' || c == '.';
  });
}

}  // namespace

Scheme parse_scheme(std::string_view toml, std::string_view origin) {
  Fields fields(toml, origin);
  fields.check(fields.number("version", 1, 0xFFFF) == 1, "version", "is from a newer unhash");
  fields.require("name");
  fields.require("algorithm");
  Scheme scheme;
  scheme.toml = toml;
  scheme.name = fields.text("name");
  fields.check(is_scheme_name(scheme.name), "name", "must be 1 to 64 letters, digits or - _ .");
  scheme.summary = fields.text("summary");
  scheme.function.algorithm = fields.choice<Algorithm>("algorithm", algorithm_words);
  read_widths(fields, scheme.function);
  read_constants(fields, scheme.function);
  scheme.spelling = {.letter_case = fields.choice<LetterCase>("case", case_words),
                     .slash = fields.choice<Slash>("slash", slash_words),
                     .encoding = fields.choice<Encoding>("encoding", encoding_words),
                     .prefix = fields.text("prefix")};
  fields.check(scheme.function.algorithm != Algorithm::murmur3_pair ||
                   scheme.spelling.encoding == Encoding::utf16le,
               "encoding", "must be utf-16le for this algorithm");
  scheme.layout = fields.choice<Layout>("layout", layout_words);
  fields.check(scheme.layout == Layout::whole || suits_three_hashes(scheme), "layout",
               "needs a 32-bit polynomial hash of bytes with an odd multiplier, and no prefix, "
               "final_xor or forced_bits");
  scheme.extensions = fields.texts("extensions");
  fields.refuse_the_rest();
  return scheme;
}

}  // namespace unhash
