#pragma once

#include <limits>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dictionary/model/context_model.h"
#include "dictionary/model/edit_model.h"
#include "dictionary/model/ending_model.h"
#include "dictionary/model/word_model.h"

namespace unhash {

struct NamePrice {
  float cost = 0;                   // -log2 of the probability that a new name is this one.
  std::vector<float> prefix_costs;  // By context alone: see ContextModel::costs.
  std::string original;             // A known name one edit away, if there is one.
};

// How a game names things: a mixture of "composed afresh", "a known name with an edit" and "plain
// words". Its probabilities sum to at most 1, which is what bounds the chance matches it can
// favour.
class NameModel {
 public:
  // The names' order makes no difference.
  NameModel(std::span<const std::string> names, std::span<const std::string> words);

  // Learns a name that was hidden. Such names say more about the rest of the hidden ones than the
  // names given at the start do.
  void learn_recovered(std::string_view name);
  // Adds a name to `supposed`, as learn_recovered would to the model.
  static void suppose(Counts& supposed, std::string_view name);

  // A cost past `limit` may come out higher than it is.
  NamePrice price(std::string_view name, float limit = std::numeric_limits<float>::infinity(),
                  const Counts* supposed = nullptr) const;

  // See EndingModel::costs.
  std::vector<float> ending_costs(std::string_view name, std::size_t start) const {
    return endings_.costs(name, start, contexts_);
  }

  bool knows_word(std::string_view word) const { return words_.knows_word(word); }
  bool knows_pair(std::string_view pair) const { return words_.knows_pair(pair); }
  bool knows_head(std::string_view head) const { return relative_of(head).starts_with(head); }
  // The known name that shares the longest start with this text, if any shares one.
  std::string_view relative_of(std::string_view text) const;

 private:
  ContextModel contexts_;
  EditModel edits_;
  WordModel words_;
  EndingModel endings_;
  std::set<std::string, std::less<>> names_;
};

}  // namespace unhash
