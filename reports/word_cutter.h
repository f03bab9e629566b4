#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "dictionary/tally.h"
#include "dictionary/words.h"

namespace unhash {

// "HTTPServerURL" has the words "HTTP", "Server" and "URL". Only letters make words.
std::vector<Word> words_by_capitals(std::string_view name);

// Cuts letters in lower case where some names would have had a capital. Unlike the dictionary's
// Segmenter, it also finds such words as the "M" of "ActMPlay", which no search needs.
class WordCutter {
 public:
  void learn(std::string_view name);
  // Adds to `words` those of the rest of the name.
  void cut(std::string_view name, std::vector<Word>& words) const;

 private:
  double chance_of(std::string_view word, std::string_view before, bool is_joined) const;
  void cut_run(std::string_view name, Word run, std::vector<Word>& words) const;

  Tally words_;      // Each counts once for each word that it follows.
  Tally joined_;     // The same, where another word follows it directly.
  Tally pairs_;      // "before word", with a "+" if another follows directly.
  Tally followed_;   // How often a word is the first of a pair.
  Tally followers_;  // How many different pairs those are.
};

}  // namespace unhash
