#include "reports/annotate.h"

#include <algorithm>
#include <ostream>

#include "base/encoding.h"
#include "base/files.h"
#include "base/text.h"
#include "ingest/known_keys.h"

namespace unhash {
namespace {

constexpr std::uint64_t longest_text = std::uint64_t{1} << 30;

bool is_identifier_character(char c) {
  return is_letter(c) || is_digit(c) || c == '_';
}

// A small number is far likelier to be just that.
std::optional<Key> key_in_word(const Scheme& scheme, std::string_view word, Radix radix) {
  constexpr std::uint64_t least_hash = 100'000;
  // Decompilers write such words as hash_1a2b3c4d and function_1a2b3c4d.
  if (const std::size_t mark = word.rfind('_'); mark != std::string_view::npos) {
    if (radix != Radix::hex) return std::nullopt;
    word.remove_prefix(mark + 1);
  }
  word = word.substr(0, word.find_last_not_of("uUlL") + 1);  // A literal's suffix.
  if (word.size() < 6 || (word.size() < 8 && std::ranges::none_of(word, is_digit)))
    return std::nullopt;
  const std::optional<Key> key = parse_key(scheme, word, radix);
  return key && std::max(key->hash, key->rest) >= least_hash ? key : std::nullopt;
}

}  // namespace

std::size_t annotate(const Database& database, const std::filesystem::path& file,
                     std::ostream& out) {
  std::string bytes = read_file(file, longest_text);
  const TextEncoding encoding = marked_encoding(bytes);
  const std::string text = decode_text(std::move(bytes), encoding);
  KnownKeys keys(database);
  std::string annotated;
  std::size_t replaced = 0;
  for (auto at = text.begin(); at != text.end();) {
    // A minus may be the sign of a hash. If it is not, the word after it is tried by itself.
    const bool has_sign = *at == '-' && (at == text.begin() || !is_identifier_character(at[-1]));
    const std::string_view word(
        at, std::find_if_not(at + (has_sign ? 1 : 0), text.end(), is_identifier_character));
    const auto is_decimal_point = [&](auto place) {
      return place > text.begin() && text.end() - place > 1 && *place == '.' &&
             is_digit(place[-1]) && is_digit(place[1]);
    };
    const bool is_fraction =
        (at != text.begin() && is_decimal_point(at - 1)) || is_decimal_point(at + std::ssize(word));
    const auto target =
        word.size() < 6 || is_fraction ? std::nullopt : keys.find(word, key_in_word);
    const bool is_named = target && target->named();
    const std::size_t taken = is_named || (!has_sign && !word.empty()) ? word.size() : 1;
    annotated += is_named ? printable(target->names[0].name)
                          : std::string(at, at + static_cast<std::ptrdiff_t>(taken));
    replaced += is_named;
    at += static_cast<std::ptrdiff_t>(taken);
  }
  out << encode_text(std::move(annotated), encoding);
  return replaced;
}

}  // namespace unhash
