#include "reports/word_cutter.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "dictionary/prior.h"

namespace unhash {
namespace {

std::string pair_text(std::string_view before, std::string_view word, bool is_joined) {
  return std::string(before).append(" ").append(word).append(is_joined ? "+" : "");
}

}  // namespace

std::vector<Word> words_by_capitals(std::string_view name) {
  std::vector<Word> words;
  for (std::uint32_t at = 0; at < name.size(); ++at) {
    if (!is_letter(name[at])) continue;
    const bool lower_follows = at + 1 < name.size() && is_lower(name[at + 1]);
    const bool starts = at == 0 || !is_letter(name[at - 1]) ||
                        (is_upper(name[at]) && (is_lower(name[at - 1]) || lower_follows));
    if (starts) words.push_back({at});
    words.back().end = at + 1;
  }
  return words;
}

void WordCutter::learn(std::string_view name) {
  const std::string lower = to_lower(name);
  std::string_view before;
  for (const Word place : words_by_capitals(name)) {
    const std::string_view word = place.in(lower);
    const bool is_joined = is_letter(lower[place.end]);
    followed_.add(before);
    if (pairs_.weight(pairs_.add(pair_text(before, word, is_joined))) == 1) {
      followers_.add(before);
      words_.add(word);
      if (is_joined) joined_.add(word);
    }
    before = word;
  }
}

// A bigram model with Kneser-Ney smoothing, which falls back on the words of other games and of
// English, and last on any letters.
double WordCutter::chance_of(std::string_view word, std::string_view before, bool is_joined) const {
  constexpr double discount = 0.75;
  const double spelled = std::pow(1.0 / 16, word.size()) / 64;
  const double foreign = 0.5 * prior(Prior::words).share_of(word) +
                         0.4 * english_words().share_of(word) + 0.1 * spelled;
  const double count = words_.weight_of(word);
  const double own = (std::max(count - discount, 0.0) + (discount * words_.size() + 1) * foreign) /
                     (words_.total() + 1);
  const double joins =
      (joined_.weight_of(word) + 2 * (joined_.total() + 1) / (words_.total() + 2)) / (count + 2);
  const double pairs = pairs_.weight_of(pair_text(before, word, is_joined));
  return (std::max(pairs - discount, 0.0) +
          (discount * followers_.weight_of(before) + 1) * own * (is_joined ? joins : 1 - joins)) /
         (followed_.weight_of(before) + 1);
}

// Viterbi's algorithm, with one path kept for each end.
void WordCutter::cut_run(std::string_view name, Word run, std::vector<Word>& words) const {
  constexpr std::uint32_t longest_word = 24;
  struct Path {
    double cost = 0;
    Word last;
  };
  std::vector<Path> best(run.end - run.begin + 1, {.cost = INFINITY});
  best[0] = {0, words.empty() ? Word() : words.back()};
  for (std::uint32_t end = run.begin + 1; end <= run.end; ++end) {
    for (std::uint32_t begin = end - std::min(end - run.begin, longest_word); begin < end;
         ++begin) {
      const Path& path = best[begin - run.begin];
      const Word word = {begin, end};
      const double cost =
          path.cost - std::log2(chance_of(word.in(name), path.last.in(name), end < run.end));
      if (cost < best[end - run.begin].cost) best[end - run.begin] = {cost, word};
    }
  }
  const std::ptrdiff_t first = std::ssize(words);
  for (std::uint32_t end = run.end; end > run.begin; end = words.back().begin)
    words.push_back(best[end - run.begin].last);
  std::reverse(words.begin() + first, words.end());
}

void WordCutter::cut(std::string_view name, std::vector<Word>& words) const {
  for (Word run = {words.empty() ? 0 : words.back().end}; run.begin < name.size();
       run.begin = run.end + 1) {
    for (run.end = run.begin; run.end < name.size() && is_letter(name[run.end]);) ++run.end;
    cut_run(name, run, words);
  }
}

}  // namespace unhash
