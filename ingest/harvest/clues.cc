#include "ingest/harvest/clues.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.h"

namespace unhash {
namespace {

constexpr std::size_t longest_clue = 400;
// Random bytes hold a string this long about once in 35 TB.
constexpr std::size_t surely_text = 32;

bool is_slash(char c) {
  return c == '/' || c == '\\';
}

bool is_letter_or_digit(char c) {
  return is_letter(c) || is_digit(c);
}

bool is_path_character(char c) {
  return is_letter_or_digit(c) || is_slash(c) || c == '_' || c == '.' || c == '-' || c == ' ' ||
         c == ':';
}

bool has_plain_extension(std::string_view text) {
  const std::string_view extension = extension_of(text);
  return !extension.empty() && std::ranges::all_of(extension, is_letter_or_digit);
}

// Calls `visit` with each run of characters that satisfy `belongs`.
template <class Belongs, class Visit>
void for_each_run(std::string_view text, Belongs belongs, Visit visit) {
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = ++end) {
    while (end < text.size() && belongs(text[end])) ++end;
    if (end > begin) visit(text.substr(begin, end - begin));
  }
}

// Source code doubles a backslash, and JSON may put one before a slash.
std::string with_single_slashes(std::string_view text) {
  std::string single;
  for (const char c : text) {
    if (is_slash(c) && !single.empty() && is_slash(single.back())) single.pop_back();
    single += c;
  }
  return single;
}

// A name may hold spaces and brackets, or be set off by them, so each way of cutting is tried:
// at lines, then at quotes and the like, then at all but the characters of plain paths.
void cut_into_clues(std::string_view text, std::size_t level,
                    const std::function<void(std::string)>& visit) {
  constexpr std::array<std::string_view, 3> cuts = {"\r\n\t\"<>|*?", "'`=;,", " ()[]{}$%#!&@"};
  const auto belongs = [&](char c) { return cuts[level].find(c) == std::string_view::npos; };
  for_each_run(text, belongs, [&](std::string_view run) {
    const std::string_view clue = trim(run);
    const bool is_new = level == 0 || clue.size() < text.size();
    if (is_new && clue.size() >= 2 && clue.size() <= longest_clue &&
        std::ranges::count(clue, ' ') <= (has_plain_extension(clue) ? 12 : 4)) {
      visit(with_single_slashes(clue));
    }
    if (level + 1 < cuts.size()) cut_into_clues(clue, level + 1, visit);
  });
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
    const bool is_vowel = std::string_view("aeiouy").find(word[i]) != std::string_view::npos;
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

bool is_path_like(std::string_view text) {
  return !directory_of(text).empty() || has_plain_extension(text);
}

void for_each_clue(FoundString found, const std::function<void(std::string)>& visit) {
  const std::string_view text = found.text;
  const bool like_a_file = text.size() >= 6 && has_plain_extension(text);
  if (found.delimited || like_a_file || text.size() >= 12) cut_into_clues(text, 0, visit);
}

void for_each_word(FoundString found, const std::function<void(std::string)>& visit) {
  if (!found.delimited && found.text.size() < surely_text) return;
  const std::string_view text = trim(found.text);
  const auto is_prose = [](char c) {
    return is_path_character(c) ||
           std::string_view("\r\n\t\"'(),;=").find(c) != std::string_view::npos;
  };
  const auto is_allowed = text.size() >= 12 ? +is_prose : is_path_character;
  if (text.size() < surely_text && !std::ranges::all_of(text, is_allowed)) return;
  for_each_run(text, is_letter_or_digit,
               [&](std::string_view token) { words_of_token(token, visit); });
}

}  // namespace unhash
