#include "hash/description.h"

#include <fmt/core.h>

#include <algorithm>

namespace unhash {
namespace {

std::array<std::string, 5> spelling_settings(const Spelling& spelling) {
  return {text_setting("case", word_for(spelling.letter_case, case_words)),
          text_setting("slash", word_for(spelling.slash, slash_words)),
          text_setting("prefix", spelling.prefix),
          text_setting("encoding", word_for(spelling.encoding, encoding_words)),
          text_setting("hashed", word_for(spelling.form, form_words))};
}

std::string number_setting(std::string_view key, std::uint64_t value) {
  if (value < 100'000) return fmt::format("{} = {}\n", key, value);
  return fmt::format("{} = \"0x{:X}\"\n", key, value);
}

std::string parts_setting(const KeyLayout& layout) {
  std::string toml = "part = [\n";
  for (const KeyPart& part : layout.parts()) {
    toml += fmt::format("  {{ covers = \"{}\", holds = \"{}\", bits = {} }},\n",
                        word_for(part.covers, covers_words), word_for(part.holds, holds_words),
                        part.bits);
  }
  return toml + (layout == KeyLayout(layout.parts()) ? "]\n" : "]\nfirst_dot = true\n");
}

}  // namespace

std::string text_setting(std::string_view key, std::string_view value) {
  std::string escaped;
  for (const unsigned char c : value) {
    const bool plain = c >= ' ' && c != '"' && c != '\\' && c != 0x7F;
    escaped += plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\u{:04X}", c);
  }
  return fmt::format("{} = \"{}\"", key, escaped);
}

std::string describe(const Scheme& scheme) {
  const HashFunction& function = scheme.function;
  const Algorithm& algorithm = *function.algorithm;
  const bool is_digest = scheme.layout.find(Covers::name, Holds::second_half) != nullptr;
  std::string toml = fmt::format("name = \"{}\"\nalgorithm = \"{}\"\nbits = {}\n", scheme.name,
                                 algorithm.word, is_digest ? 128 : function.bits);
  if (algorithm.state_bits == 0 && function.bits <= 32 && function.state_bits == 64) {
    toml += "state_bits = 64\n";
  }
  if (!algorithm.multiplier_key.empty())
    toml += number_setting(algorithm.multiplier_key, function.multiplier);
  if (algorithm.has_seed) toml += number_setting("seed", function.seed);
  if (function.addend != 0) toml += number_setting("addend", function.addend);
  if (function.final_xor != 0 || algorithm.inverts_result)
    toml += number_setting("final_xor", function.final_xor);
  if (function.forced_bits != 0) toml += number_setting("forced_bits", function.forced_bits);
  if (function.add_first) toml += "add_first = true\n";
  if (function.swap_halves) toml += "swap_halves = true\n";
  if (function.top_bits) toml += "top_bits = true\n";
  if (function.signed_bytes) toml += "signed_bytes = true\n";
  if (function.utf16_units) toml += "utf16_units = true\n";
  if (function.xor_folded) toml += "xor_folded = true\n";
  if (function.reversed_bytes) toml += "reversed_bytes = true\n";
  if (function.avoids_ffff) toml += "avoids_ffff = true\n";
  if (!function.suffix.empty()) toml += text_setting("suffix", function.suffix) + '\n';
  if (!function.salt.empty()) toml += text_setting("salt", function.salt) + '\n';
  for (const std::string& setting : spelling_settings(scheme.spelling)) {
    if (setting != text_setting("hashed", form_words[0])) toml += setting + '\n';
  }
  return scheme.layout.is_one_hash() || is_digest ? toml : toml + parts_setting(scheme.layout);
}

std::string name_of_hash(const Scheme& scheme) {
  const bool is_digest = scheme.layout.find(Covers::name, Holds::second_half) != nullptr;
  return fmt::format("{} of {} bits", scheme.function.algorithm->word,
                     is_digest ? 128 : scheme.function.bits);
}

std::vector<std::string> spelling_differences(const Spelling& from, const Spelling& to) {
  const auto before = spelling_settings(from);
  std::vector<std::string> differences;
  for (const std::string& setting : spelling_settings(to)) {
    if (std::ranges::count(before, setting) == 0) differences.push_back(setting);
  }
  return differences;
}

std::vector<Spelling> spellings_near(const Spelling& spelling) {
  std::vector<Spelling> all;
  const Encoding other =
      spelling.encoding == Encoding::utf16le ? Encoding::bytes : Encoding::utf16le;
  for (const Encoding encoding : {spelling.encoding, other}) {
    for (const std::string& prefix :
         {spelling.prefix, std::string(spelling.prefix.empty() ? "/" : "")}) {
      for (const Slash slash : {Slash::forward, Slash::backward, Slash::kept}) {
        for (const LetterCase letters : {LetterCase::lower, LetterCase::upper, LetterCase::kept}) {
          all.push_back({letters, slash, encoding, prefix, spelling.form});
        }
      }
    }
  }
  std::ranges::stable_sort(
      all, {}, [&](const Spelling& near) { return spelling_differences(spelling, near).size(); });
  return all;
}

}  // namespace unhash
