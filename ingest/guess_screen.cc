#include "ingest/guess_screen.h"

#include <algorithm>

namespace unhash {
namespace {

// Whether a name has only one key, which is the hash of its bytes once each is respelled.
bool hashes_names_plainly(const Scheme& scheme) {
  const Spelling& spelling = scheme.spelling;
  const NameHints& hints = scheme.hints;
  return scheme.layout == KeyLayout({KeyPart{.bits = scheme.function.bits}}) &&
         spelling == Spelling{spelling.letter_case, spelling.slash} &&
         spelling.letter_case != LetterCase::or_20 && hints.extensions.empty() &&
         !hints.keeps_slashes && !hints.either_sign && !hints.either_case;
}

}  // namespace

bool may_have_strays(std::string_view text) {
  const auto has = [&](auto part) { return text.find(part) != std::string_view::npos; };
  return std::ranges::any_of(std::string_view(" \t\r\"'"), has) || has("..");
}

std::vector<std::string_view> screen_guesses(const Matcher& matcher,
                                             std::span<const std::string_view> guesses) {
  if (guesses.empty()) return {};
  const std::string_view text(guesses.front().begin(), guesses.back().end());
  if (may_have_strays(text) || !std::ranges::all_of(matcher.schemes(), hashes_names_plainly))
    return {guesses.begin(), guesses.end()};

  std::vector<std::string_view> passed;
  std::vector<Key> keys(guesses.size());
  for (std::size_t place = 0; const Scheme& scheme : matcher.schemes()) {
    // Respelling the whole text at once spares each guess two copies.
    const std::string bytes = scheme.spelling.encode(text);
    std::ranges::transform(guesses, keys.begin(), [&](std::string_view guess) {
      const std::string_view own(bytes.data() + (guess.data() - text.data()), guess.size());
      return Key{hash_bytes(scheme.function, own)};
    });
    // In a loop of their own, the cache misses of the look-ups overlap.
    for (std::size_t i = 0; i < guesses.size(); ++i) {
      if (matcher.has(place, keys[i])) passed.push_back(guesses[i]);
    }
    ++place;
  }
  return passed;
}

}  // namespace unhash
