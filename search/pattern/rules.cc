// The functions are those of https://hashcat.net/wiki/doku.php?id=rule_based_attack, less those
// that use memory or reject words, which hashcat too passes over in a rule file.

#include "search/pattern/rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/lines.h"
#include "base/text.h"
#include "base/units.h"

namespace unhash {
namespace {

// A function that would make a longer word leaves it as it is.
constexpr std::size_t longest_ruled_word = 255;
constexpr std::size_t most_ruled_words = 20'000'000;

struct RuleStep {
  char function = ':';
  std::size_t n = 0;  // Positions and counts.
  std::size_t m = 0;
  char x = 0;  // Characters.
  char y = 0;
};
using Rule = std::vector<RuleStep>;

std::string_view operands_of(char function) {
  constexpr auto forms = std::to_array<std::pair<std::string_view, std::string_view>>({
      {":lucCtrdf{}[]qkKE", ""},
      {"TpD'zZLR+-.,yY", "N"},
      {"xO*", "NM"},
      {"$^@e", "X"},
      {"s", "XY"},
      {"io3", "NX"},
  });
  for (const auto& [functions, operands] : forms) {
    if (functions.find(function) != std::string_view::npos) return operands;
  }
  throw InputError(fmt::format("the function '{}' is not supported", printable({&function, 1})));
}

std::size_t take_position(std::string_view& text) {
  const char code = text[0];
  if (!is_digit(code) && !is_upper(code))
    throw InputError(fmt::format("'{}' is no position, 0-9 or A-Z", printable({&code, 1})));
  text.remove_prefix(1);
  return is_digit(code) ? code - '0' : code - 'A' + 10;
}

char take_character(std::string_view& text) {
  const auto escaped = text.starts_with("\\x") && text.size() >= 4
                           ? parse_integer<std::uint8_t>(text.substr(2, 2), 16)
                           : std::nullopt;
  const char character = escaped ? static_cast<char>(*escaped) : text[0];
  text.remove_prefix(escaped ? 4 : 1);
  return character;
}

Rule parse_rule(std::string_view text) {
  Rule rule;
  while (!text.empty()) {
    RuleStep step = {take_character(text)};
    if (step.function == ' ') continue;
    for (const char operand : operands_of(step.function)) {
      if (text.empty())
        throw InputError(fmt::format("the function '{}' lacks an operand", step.function));
      if (operand == 'N' || operand == 'M') {
        (operand == 'N' ? step.n : step.m) = take_position(text);
      } else {
        (operand == 'X' ? step.x : step.y) = take_character(text);
      }
    }
    rule.push_back(step);
  }
  return rule;
}

std::vector<Rule> read_rules(const std::string& file, std::vector<std::string>& warnings) {
  std::vector<Rule> rules;
  std::size_t passed_over = 0;
  std::string first_cause;
  LineReader lines(file);
  while (const auto line = lines.next()) {
    if (line->empty() || line->starts_with('#')) continue;
    try {
      rules.push_back(parse_rule(*line));
    } catch (const InputError& error) {
      if (passed_over++ == 0)
        first_cause = fmt::format("line {}: {}", lines.line_number(), error.what());
    }
  }
  if (rules.empty())
    throw InputError(lines.name() + ": " + (passed_over > 0 ? first_cause : "holds no rule"));
  if (passed_over > 0) {
    warnings.push_back(fmt::format("{}: passed over {} that cannot be applied, the first in {}",
                                   lines.name(), counted(passed_over, "rule"), first_cause));
  }
  return rules;
}

char toggled(char c) {
  return is_upper(c) ? to_lower(c) : to_upper(c);
}

void set_title_case(std::string& word, char separator) {
  const std::string old = word;
  for (std::size_t i = 0; i < word.size(); ++i)
    word[i] = i == 0 || old[i - 1] == separator ? to_upper(old[i]) : to_lower(old[i]);
}

// Separators count from 0.
void toggle_after(std::string& word, std::size_t number, char separator) {
  for (std::size_t i = 0; i + 1 < word.size(); ++i) {
    if (word[i] != separator || number-- > 0) continue;
    word[i + 1] = toggled(word[i + 1]);
    return;
  }
}

// The functions of position N, which is within the word.
void apply_at(const RuleStep& step, std::string& word) {
  const auto [function, n, m, x, y] = step;
  const auto byte = static_cast<unsigned char>(word[n]);
  // clang-format off
  switch (function) {
    case 'T': word[n] = toggled(word[n]); break;
    case 'D': word.erase(n, 1); break;
    case '\'': word.resize(n); break;
    case 'o': word[n] = x; break;
    case 'L': word[n] = static_cast<char>(byte << 1); break;
    case 'R': word[n] = static_cast<char>(byte >> 1); break;
    case '+': word[n] = static_cast<char>(byte + 1); break;
    case '-': word[n] = static_cast<char>(byte - 1); break;
    case '.': if (n + 1 < word.size()) word[n] = word[n + 1]; break;
    case ',': if (n > 0) word[n] = word[n - 1]; break;
    case 'x': if (n + m <= word.size()) word = word.substr(n, m); break;
    case 'O': if (n + m <= word.size()) word.erase(n, m); break;
    case '*': if (m < word.size()) std::swap(word[n], word[m]); break;
    default: break;
  }
  // clang-format on
}

// The others that need a word that is not empty.
void apply_to_whole(const RuleStep& step, std::string& word) {
  const auto [function, n, m, x, y] = step;
  const std::string old = word;
  const std::size_t size = word.size();
  const auto set_case = [&](char (*first)(char), char (*rest)(char)) {
    std::ranges::transform(old, word.begin(), rest);
    word[0] = first(old[0]);
  };
  // clang-format off
  switch (function) {
    case 'l': set_case(to_lower, to_lower); break;
    case 'u': set_case(to_upper, to_upper); break;
    case 'c': set_case(to_upper, to_lower); break;
    case 'C': set_case(to_lower, to_upper); break;
    case 't': set_case(toggled, toggled); break;
    case 'E': set_title_case(word, ' '); break;
    case 'e': set_title_case(word, x); break;
    case '3': toggle_after(word, n, x); break;
    case 'r': std::ranges::reverse(word); break;
    case 'd': word += old; break;
    case 'p': for (std::size_t i = 0; i < n; ++i) word += old; break;
    case 'f': word.append(old.rbegin(), old.rend()); break;
    case 'q': for (std::size_t i = 0; i < size; ++i) word.insert(2 * i, 1, old[i]); break;
    case '{': word = old.substr(1) + old.front(); break;
    case '}': word = old.back() + old.substr(0, size - 1); break;
    case '[': word.erase(0, 1); break;
    case ']': word.pop_back(); break;
    case 'z': word.insert(0, n, old.front()); break;
    case 'Z': word.append(n, old.back()); break;
    case 'y': if (n <= size) word.insert(0, old, 0, n); break;
    case 'Y': if (n <= size) word.append(old, size - n); break;
    case 'k': if (size > 1) std::swap(word[0], word[1]); break;
    case 'K': if (size > 1) std::swap(word[size - 1], word[size - 2]); break;
    case 's': std::ranges::replace(word, x, y); break;
    case '@': std::erase(word, x); break;
    default: if (n < size) apply_at(step, word);
  }
  // clang-format on
}

std::string apply_rule(const Rule& rule, std::string word) {
  for (const RuleStep& step : rule) {
    std::string next = word;
    if (step.function == '$' || step.function == '^' || step.function == 'i') {
      const std::size_t place = step.function == '$' ? word.size() : step.n;
      if (place <= word.size()) next.insert(place, 1, step.x);
    } else if (!word.empty()) {
      apply_to_whole(step, next);
    }
    if (next.size() <= longest_ruled_word) word = std::move(next);
  }
  return word;
}

}  // namespace

std::vector<std::string> apply_rule_files(std::vector<std::string> words,
                                          std::span<const std::string> files,
                                          std::vector<std::string>& warnings) {
  for (const std::string& file : files) {
    const std::vector<Rule> rules = read_rules(file, warnings);
    if (words.size() * rules.size() > most_ruled_words) {
      throw InputError(fmt::format("{}: {} on {} pass the limit of {} results; split the words",
                                   file, counted(rules.size(), "rule"),
                                   counted(words.size(), "word"), format_count(most_ruled_words)));
    }
    std::vector<std::string> results;
    results.reserve(words.size() * rules.size());
    for (const std::string& word : words) {
      for (const Rule& rule : rules) results.push_back(apply_rule(rule, word));
    }
    words = std::move(results);
  }
  // A name must fit on a line.
  std::erase_if(words, [](const std::string& word) {
    return word.empty() || word.find_first_of(std::string_view("\0\n\r", 3)) != std::string::npos;
  });
  return words;
}

}  // namespace unhash
