// Reads the TOML description of a scheme. docs/formats.md lists its keys.

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/text.h"
#include "base/toml_fields.h"
#include "hash/description.h"

namespace unhash {
namespace {

void read_widths(TomlFields& fields, HashFunction& function) {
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
void read_constants(TomlFields& fields, HashFunction& function) {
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
  TomlFields fields(toml, origin);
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
  fields.refuse_the_rest("this algorithm or a scheme");
  return scheme;
}

}  // namespace unhash
