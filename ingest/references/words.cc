#include "ingest/references/words.h"

#include <algorithm>
#include <vector>

#include "base/text.h"

namespace unhash {
namespace {

// Calls `visit` with each run of characters that satisfy `belongs`.
template <class Belongs, class Visit>
void for_each_run(std::string_view text, Belongs belongs, Visit visit) {
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = ++end) {
    while (end < text.size() && belongs(text[end])) ++end;
    if (end > begin) visit(text.substr(begin, end - begin));
  }
}

// Split where the case changes, as in "HTTPServerList".
std::vector<std::string_view> case_parts(std::string_view letters) {
  std::vector<std::string_view> parts;
  std::size_t begin = 0;
  for (std::size_t i = 1; i < letters.size(); ++i) {
    const bool lower_follows = i + 1 < letters.size() && is_lower(letters[i + 1]);
    if (!is_upper(letters[i]) || !(is_lower(letters[i - 1]) || lower_follows)) continue;
    parts.push_back(letters.substr(begin, i - begin));
    begin = i;
  }
  parts.push_back(letters.substr(begin));
  return parts;
}

// Pixels and samples that happen to be letters repeat themselves, or lack vowels.
bool can_be_said(std::string_view word) {
  if (word.size() < 3 || word.size() > 24) return false;
  std::size_t consonants = 0;
  for (std::size_t i = 0; i < word.size(); ++i) {
    const bool is_vowel = std::ranges::count(std::string_view("aeiouy"), word[i]) > 0;
    consonants = is_vowel ? 0 : consonants + 1;
    if (consonants > 5 || (i >= 2 && word[i] == word[i - 1] && word[i] == word[i - 2]))
      return false;
  }
  return consonants < word.size();
}

// Hex, base64 and machine code change between cases and digits all the time.
void words_of_token(std::string_view token, const std::function<void(std::string)>& visit) {
  std::vector<std::string_view> words;
  std::size_t parts = 0;
  std::size_t letter_count = 0;
  for_each_run(token, is_letter, [&](std::string_view letters) {
    const std::vector<std::string_view> pieces = case_parts(letters);
    words.insert(words.end(), pieces.begin(), pieces.end());
    if (pieces.size() == 2) words.push_back(letters);
    parts += pieces.size();
    letter_count += letters.size();
  });
  if (letter_count < 3 * parts) return;
  for (const std::string_view word : words) {
    if (std::string lower = to_lower(word); can_be_said(lower)) visit(std::move(lower));
  }
}

}  // namespace

void for_each_word(std::string_view mention, const std::function<void(std::string)>& visit) {
  if (std::ranges::any_of(mention, [](char c) { return (c & 0x80) != 0; })) return;
  for_each_run(
      mention, [](char c) { return is_letter(c) || is_digit(c); },
      [&](std::string_view token) { words_of_token(token, visit); });
}

}  // namespace unhash
