// Reads the TOML description of a scheme. docs/schemes.md lists its keys.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "base/toml_fields.h"
#include "hash/description.h"

namespace unhash {
namespace {

// Returns whether the key is a digest of 128 bits. The function then gives its first half.
bool read_widths(TomlFields& fields, HashFunction& function) {
  const bool either = function.algorithm->state_bits == 0;
  const std::uint64_t widest = either ? 64 : function.algorithm->state_bits;
  if (either) fields.require("bits");
  function.bits = fields.number("bits", widest, 0xFF);
  const bool has_halves = function.algorithm->has_second_half;
  const bool is_digest = has_halves && function.bits == 128;
  if (is_digest) function.bits = 64;
  fields.check(function.bits >= 8 && function.bits <= widest, "bits",
               fmt::format("must be from 8 to {}{}", widest, has_halves ? ", or 128" : ""));
  function.state_bits =
      either ? fields.number("state_bits", function.bits <= 32 ? 32 : 64, 0xFF) : widest;
  fields.check((function.state_bits == 32 || function.state_bits == 64) &&
                   function.bits <= function.state_bits,
               "state_bits", "must be 32 or 64, and no less than `bits`");
  if (function.algorithm->has_top_bits) function.top_bits = fields.flag("top_bits");
  if (function.algorithm->truncates) function.xor_folded = fields.flag("xor_folded");
  fields.check(!function.xor_folded || (!function.top_bits && function.bits < function.state_bits &&
                                        2 * function.bits > function.state_bits),
               "xor_folded", "needs the low bits of the state: over half of them, but not all");
  function.reversed_bytes = fields.flag("reversed_bytes");
  fields.check(!function.reversed_bytes || function.bits % 8 == 0, "reversed_bytes",
               "needs `bits` to be a multiple of 8");
  return is_digest;
}

// A constant that is left out has the value that the algorithm's authors gave it.
void read_constants(TomlFields& fields, HashFunction& function) {
  const bool wide = function.state_bits == 64;
  const auto constant = [&](std::string_view key, std::uint64_t fallback = 0) {
    return fields.number(key, fallback, wide ? ~std::uint64_t{0} : 0xFFFFFFFF);
  };
  const Algorithm& algorithm = *function.algorithm;
  if (const std::string_view key = algorithm.multiplier_key; !key.empty()) {
    if (algorithm.usual_multiplier == nullptr) fields.require(key);
    function.multiplier =
        fields.has(key) ? constant(key) : algorithm.usual_multiplier(function.state_bits);
    fields.check(function.multiplier != 0 || !algorithm.inverts_result, key, "must not be 0");
    fields.check(!algorithm.mirrored || function.multiplier <= function.mask(), key,
                 "must fit in `bits`");
    fields.check(key != "rotation" || function.multiplier - 1 < 31, key, "must be from 1 to 31");
  }
  if (algorithm.has_addend) {
    function.addend = constant("addend");
    function.add_first = fields.flag("add_first");
    function.signed_bytes = fields.flag("signed_bytes");
  }
  if (algorithm.truncates) function.utf16_units = fields.flag("utf16_units");
  if (algorithm.has_halves) function.swap_halves = fields.flag("swap_halves");
  const std::uint64_t seed = algorithm.usual_seed != nullptr ? algorithm.usual_seed(function) : 0;
  if (algorithm.has_seed) function.seed = constant("seed", seed);
  function.final_xor = constant("final_xor", algorithm.inverts_result ? seed : 0);
  const std::uint64_t hex_digits = ~std::uint64_t{0} >> (64 - (function.bits + 3) / 4 * 4);
  function.forced_bits = fields.number("forced_bits", 0, hex_digits);
  function.avoids_ffff = fields.flag("avoids_ffff");
  function.suffix = fields.text("suffix");
  if (algorithm.has_salt) function.salt = fields.text("salt");
  fields.check(function.salt.size() <= longest_salt, "salt",
               fmt::format("must have at most {} bytes", longest_salt));
  fields.check(function.salt.empty() || function.suffix.empty(), "salt", "cannot go with a suffix");
}

std::vector<KeyPart> read_parts(TomlFields& fields, int bits, bool is_digest) {
  using enum Covers;
  constexpr auto layouts = std::to_array<std::string_view>({"whole", "path-name-extension"});
  const auto hash_of = [&](Covers text) { return KeyPart{.covers = text, .bits = bits}; };
  if (is_digest) return {hash_of(name), {name, Holds::second_half, bits}};
  if (!fields.has("part")) {
    if (fields.choice<int>("layout", layouts) == 0) return {hash_of(name)};
    return {hash_of(path), hash_of(file), hash_of(extension)};
  }
  std::vector<KeyPart> parts;
  for (TomlFields& table : fields.tables("part")) {
    const KeyPart& part = parts.emplace_back(KeyPart{
        table.choice<Covers>("covers", covers_words), table.choice<Holds>("holds", holds_words),
        static_cast<int>(table.number("bits", bits, 0x7F))});
    table.check(part.bits >= 1 && part.bits <= 64, "bits", "must be from 1 to 64");
    table.check(part.holds != Holds::letters || part.covers == extension, "holds",
                "can be letters only for the extension");
    table.check(part.holds != Holds::length || part.covers == name, "holds",
                "can be a length only for the name");
    table.check(part.holds != Holds::hash || part.bits == bits ||
                    (part.covers == extension && part.bits < bits),
                "bits", "must be the scheme's, or fewer for the extension");
    table.refuse_the_rest("a part");
  }
  return parts;
}

// These are the layouts that hash/deduction.h can turn into searches.
void check_layout(const TomlFields& fields, const Scheme& scheme) {
  const KeyLayout& layout = scheme.layout;
  const HashFunction& function = scheme.function;
  const std::string_view key = fields.has("part") ? "part" : "layout";
  std::string covered;
  for (const KeyPart& part : layout.parts()) {
    if (part.holds == Holds::hash || part.holds == Holds::letters)
      covered += "npdfse"[static_cast<int>(part.covers)];
  }
  std::ranges::sort(covered);
  fields.check(std::ranges::count(std::array{"n", "ep", "df", "des", "efp"}, covered) > 0 &&
                   layout.rest_bits() <= 64,
               key,
               "must hash the name; the path and extension; the folder and file; the folder, stem "
               "and extension; or the path, file and extension, within twice 64 bits");
  fields.check(layout.is_one_hash() || function.forced_bits == 0, key,
               "cannot go with forced_bits");
  fields.check((covered == "n" && layout.length() == nullptr) || scheme.spelling.prefix.empty(),
               key, "cannot go with a prefix");
  fields.check(covered == "n" || scheme.spelling.form == NameForm::whole, key,
               "cannot go with `hashed`");
  fields.check(
      covered != "efp" ||
          (function.algorithm->has_addend && function.state_bits == 32 && function.bits == 32 &&
           runs_backwards(function) && function.final_xor == 0 && function.suffix.empty() &&
           !function.reversed_bytes && scheme.spelling.encoding == Encoding::bytes),
      key,
      "needs a 32-bit polynomial hash of bytes with an odd multiplier, and no final_xor or suffix");
  fields.check(covered == "ep" || !fields.has("first_dot"), "first_dot",
               "needs parts for the path and the extension");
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
  std::vector<std::string_view> words;
  for (const Algorithm* algorithm : all_algorithms()) words.push_back(algorithm->word);
  scheme.function.algorithm = all_algorithms()[fields.choice<std::size_t>("algorithm", words)];
  const bool is_digest = read_widths(fields, scheme.function);
  read_constants(fields, scheme.function);
  scheme.spelling = {.letter_case = fields.choice<LetterCase>("case", case_words),
                     .slash = fields.choice<Slash>("slash", slash_words),
                     .encoding = fields.choice<Encoding>("encoding", encoding_words),
                     .prefix = fields.text("prefix"),
                     .form = fields.choice<NameForm>("hashed", form_words)};
  fields.check(
      !scheme.function.algorithm->needs_utf16 || scheme.spelling.encoding == Encoding::utf16le,
      "encoding", "must be utf-16le for this algorithm");
  scheme.layout =
      KeyLayout(read_parts(fields, scheme.function.bits, is_digest), fields.flag("first_dot"));
  check_layout(fields, scheme);
  scheme.hints = {fields.texts("extensions"),
                  fields.texts("roots"),
                  fields.texts("suffixes"),
                  fields.texts("files"),
                  fields.texts("counterparts"),
                  fields.flag("keeps_slashes"),
                  scheme.function.algorithm->has_addend && fields.flag("either_sign"),
                  fields.flag("either_case"),
                  fields.flag("rare"),
                  fields.texts("test_vector")};
  const auto has_arrow = [](const std::string& pair) {
    return pair.find(" -> ") != std::string::npos;
  };
  fields.check(std::ranges::all_of(scheme.hints.counterparts, has_arrow), "counterparts",
               "must each be \"OLD -> NEW\"");
  fields.refuse_the_rest("this algorithm or a scheme");
  return scheme;
}

}  // namespace unhash
