#pragma once

#include <string_view>

#include "dictionary/tally.h"

namespace unhash {

// Prices words out of context: the game's own, English ones, numbers, and any spelling at all.
class WordModel {
 public:
  void learn(std::string_view name);
  void learn_word(std::string_view word);

  bool knows_word(std::string_view word) const { return words_.weight_of(word) > 0; }
  // Two words with the gap between them, or the first word of a name.
  bool knows_pair(std::string_view pair) const { return pairs_.weight_of(pair) > 0; }
  float word_cost(std::string_view word) const;
  float gap_cost(std::string_view gap) const;
  // A text as independent words and gaps, which is all there is to go on before any name is known.
  float cost(std::string_view text) const;

 private:
  Tally words_;  // Each counted once for each word that it has followed.
  Tally pairs_;
  Tally gaps_;
};

}  // namespace unhash
