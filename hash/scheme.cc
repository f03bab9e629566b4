#include "hash/scheme.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/error.h"
#include "base/lines.h"
#include "base/text.h"
#include "hash/algorithms/hasher.h"
#include "hash/description.h"

namespace unhash {
namespace embedded {
std::string_view schemes_toml();  // The files of schemes/, with a form feed between them.
}

Key Scheme::key(std::string_view file_name) const {
  return folded_key(spelling.fold(file_name));
}

Key Scheme::folded_key(std::string_view folded) const {
  Key key{function.forced_bits};
  for (const KeyPart& part : layout.parts())
    part.put(key, value_of(part, layout.text_covered(part.covers, folded)));
  return key;
}

std::optional<Key> Scheme::variant_key(std::string_view file_name) const {
  const auto is_high = [](char c) { return (c & 0x80) != 0; };
  if (hints.keeps_slashes && file_name.find('/') != std::string_view::npos) {
    Spelling kept = spelling;
    kept.slash = Slash::kept;
    return Key{hash_bytes(function, kept.encode(file_name))};
  }
  if (hints.either_case && std::ranges::any_of(file_name, is_upper)) {
    Spelling other = spelling;
    other.letter_case =
        spelling.letter_case == LetterCase::kept ? LetterCase::lower : LetterCase::kept;
    return Key{hash_bytes(function, other.encode(other.prefix + other.fold(file_name)))};
  }
  if (!hints.either_sign || std::ranges::none_of(file_name, is_high)) return std::nullopt;
  HashFunction other = function;
  other.signed_bytes = !function.signed_bytes;
  return Key{hash_bytes(other, spelling.encode(spelling.prefix + spelling.fold(file_name)))};
}

Scheme Scheme::with_slashes_kept() const {
  Scheme kept = *this;
  kept.spelling.slash = Slash::kept;
  kept.toml = describe(kept);
  return kept;
}

std::string Scheme::display(std::string_view folded, Key value) const {
  return hints.keeps_slashes && variant_key(folded) == value ? std::string(folded)
                                                             : spelling.display(folded);
}

std::uint64_t Scheme::value_of(const KeyPart& part, std::string_view text) const {
  if (part.covers == Covers::folder && function.algorithm->folder_keeps_slash)
    return hash(std::string(text) + '/');
  if (part.holds == Holds::hash) return hash(text) & part.mask();
  if (part.holds == Holds::second_half)
    return second_half_of_digest(function, spelling.encode(spelling.prefix + std::string(text)));
  const std::string bytes = spelling.encode(text);
  return (part.holds == Holds::length ? bytes.size()
                                      : algorithms::leading_word<std::uint64_t>(bytes)) &
         part.mask();
}

int Scheme::tested_bits() const {
  return (layout.hashes_folder() ? 2 : 1) * function.tested_bits();
}

bool Scheme::is_name_of(Key value, std::string_view file_name) const {
  const std::string folded = spelling.fold(file_name);
  if (folded_key(folded) == value || variant_key(file_name) == value) return true;
  if (const KeyPart* path = layout.find(Covers::path)) return hash(folded) == path->of(value);
  return std::ranges::any_of(hints.extensions, [&](const std::string& extension) {
    return folded_key(folded + '.' + extension) == value;
  });
}

std::uint64_t Scheme::hash(std::string_view folded) const {
  if (spelling.prefix.empty()) return hash_bytes(function, spelling.encode(folded));
  return hash_bytes(function, spelling.encode(spelling.prefix + std::string(folded)));
}

int Scheme::hex_digits() const {
  return (layout.hash_bits() + 3) / 4;
}

std::string Scheme::format(Key value) const {
  if (layout.rest_bits() == 0) return fmt::format("{:0{}x}", value.hash, hex_digits());
  std::string words;
  const std::string_view gap = layout.parts().size() > 2 ? " " : "";
  for (const KeyPart& part : layout.parts()) {
    words +=
        fmt::format("{}{:0{}x}", words.empty() ? "" : gap, part.of(value), (part.bits + 3) / 4);
  }
  return words;
}

bool Scheme::hashes_like(const Scheme& other) const {
  HashFunction own = function;
  if (hints.either_sign || other.hints.either_sign) own.signed_bytes = other.function.signed_bytes;
  Spelling rules = spelling;
  if (hints.either_case || other.hints.either_case) rules.letter_case = other.spelling.letter_case;
  return own == other.function && rules == other.spelling && layout == other.layout;
}

bool is_constant(const Scheme& scheme) {
  const auto is_alike = [&](const char* name) { return scheme.key(name) == scheme.key("a.b"); };
  return std::ranges::all_of(std::array{"ui/c.dds", "Map_07", "x/y/sound12.ogg"}, is_alike);
}

const std::vector<Scheme>& built_in_schemes() {
  static const std::vector<Scheme> schemes = [] {
    std::vector<Scheme> all;
    for (const std::string_view toml : split(embedded::schemes_toml(), '\f')) {
      if (!toml.empty()) all.push_back(parse_scheme(toml, "built-in scheme"));
    }
    std::ranges::sort(all, {},
                      [](const Scheme& one) { return std::tie(one.hints.is_rare, one.name); });
    return all;
  }();
  return schemes;
}

std::pair<std::string_view, std::string> split_at_scheme(std::string_view toml) {
  constexpr std::string_view heading = "\n[scheme]";
  const std::string_view head = toml.substr(0, toml.find(heading));
  if (head == toml) return {head, ""};
  return {head, std::string(std::ranges::count(head, '\n') + 1, '\n')
                    .append(toml.substr(head.size() + heading.size()))};
}

Scheme load_scheme(std::string_view name_or_file) {
  const auto found = std::ranges::find(built_in_schemes(), to_lower(name_or_file), &Scheme::name);
  if (found != built_in_schemes().end()) return *found;
  std::error_code ignored;
  if (!name_or_file.ends_with(".toml") && !std::filesystem::exists(name_or_file, ignored)) {
    throw UsageError(
        fmt::format("unknown scheme '{}': give a name that `unhash schemes` lists, or a TOML file",
                    name_or_file));
  }
  constexpr std::uint64_t longest_description = 1 << 16;
  const std::string toml = read_text(name_or_file, longest_description);
  const std::string of_layout = split_at_scheme(toml).second;
  Scheme scheme = parse_scheme(of_layout.empty() ? toml : of_layout, name_or_file);
  if (!is_constant(scheme)) return scheme;
  throw InputError(fmt::format("{}: this scheme gives every name the same hash", name_or_file));
}

}  // namespace unhash
