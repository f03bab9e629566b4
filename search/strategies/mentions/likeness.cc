#include "search/strategies/mentions/likeness.h"

#include <algorithm>

#include "dictionary/logarithm.h"
#include "dictionary/model/trigram_model.h"
#include "dictionary/prior.h"
#include "dictionary/words.h"
#include "ingest/references/cutting.h"

namespace unhash::mentions {
namespace {

const TrigramModel& english_letters() {
  static const TrigramModel model = [] {
    TrigramModel letters;
    for (const Tally* words : {&english_words(), &prior(Prior::words)}) {
      for (std::uint32_t i = 0; i < std::min(words->size(), 20'000U); ++i)
        letters.learn(words->text(i));
    }
    return letters;
  }();
  return model;
}

// The bits by which its letters are likelier as English than as any letters.
float wordiness(std::string_view mention) {
  constexpr float bits_of_any_letter = 5.2;
  float bits = 0;
  std::string word;
  for (std::size_t at = 0; at < mention.size(); ++at) {
    const bool starts_word = at == 0 || !is_letter(mention[at - 1]) ||
                             (is_upper(mention[at]) && is_lower(mention[at - 1]));
    if (starts_word) word.clear();
    if (!is_letter(mention[at])) continue;
    word += to_lower(mention[at]);
    bits += bits_of_any_letter - english_letters().cost(word, word.size() - 1);
    if (starts_word && at > 0 && is_letter(mention[at - 1])) bits -= 2;
  }
  return bits;
}

}  // namespace

float likeness_of(std::string_view mention) {
  const std::string_view extension = plain_extension_of(mention);
  const std::string_view stem = mention.substr(0, mention.size() - extension.size());
  const auto count = [&](auto test) {
    return static_cast<float>(std::ranges::count_if(stem, test));
  };
  const float spaces = count([](char c) { return c == ' '; });
  const float odd = count([](char c) {
    return !is_word_character(c) && std::string_view("_-./\\ '").find(c) == std::string_view::npos;
  });
  const bool is_foreign = count([](char c) { return (c & 0x80) != 0; }) > 0;
  const bool has_loose_end =
      stem.empty() || !is_word_character(stem.front()) ||
      (!is_word_character(stem.back()) && stem != directory_of(stem) && stem.back() != '_');
  const bool is_file = extension.size() > 3;
  float bits = 3 * odd + (is_foreign ? 4 : 0) + (has_loose_end ? 5 : 0);
  bits += spaces * (directory_of(stem).empty() ? 0.5F : 1.5F);
  bits += 2 * std::max(4 - count(is_letter) - (is_file ? 2 : 0), 0.0F);
  // Real files have abbreviations for names, too.
  bits += std::clamp((3 - wordiness(stem)) / 2, 0.0F, is_file ? 1.5F : 6.0F);
  return from_bits(-std::min(bits, 14.0F));
}

}  // namespace unhash::mentions
