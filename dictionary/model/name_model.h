#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string>

#include "base/workers.h"
#include "dictionary/model/case_model.h"
#include "dictionary/model/context_model.h"
#include "dictionary/model/edit_model.h"
#include "dictionary/model/ending_model.h"
#include "dictionary/model/stem_model.h"
#include "dictionary/model/trigram_model.h"
#include "dictionary/model/word_model.h"
#include "dictionary/segmenter.h"

namespace unhash {

struct NamePrice {
  float cost = 0;                   // -log2 of the probability that a new name is this one.
  std::vector<float> prefix_costs;  // By context alone: see ContextPricer::costs.
  std::string original;             // A known name one edit away, if there is one.
  std::optional<StemPrice> stem;
};

// How a game names things: a mixture of "composed afresh", "a known name with an edit", "a known
// name with a new stem" and "plain words". Its probabilities sum to at most 1, which is what bounds
// the chance matches it can favour.
class NameModel {
 public:
  // The names' order makes no difference. Without `keeps_case`, all text is in lower case. The
  // segmenter must outlive the model.
  NameModel(std::span<const std::string_view> names, std::span<const std::string_view> words,
            const Segmenter& segmenter, bool keeps_case, const Workers& workers);

  // Learns names that were hidden. They say more about the rest of the hidden ones than the names
  // given at the start do.
  void learn_recovered(std::span<const std::string_view> names, const Workers& workers);

  // A cost past `limit` may come out higher than it is. The pricer must be one of `contexts()`.
  NamePrice price(std::string_view name, ContextPricer& pricer,
                  float limit = std::numeric_limits<float>::infinity()) const;
  NamePrice price(std::string_view name) const;
  // See EndingModel::costs.
  std::vector<float> ending_costs(std::string_view name, std::size_t start) const;

  const ContextModel& contexts() const { return contexts_; }
  const TrigramModel& trigrams() const { return trigrams_; }

 private:
  void learn_parts(std::string_view name, bool is_recovered);

  const Segmenter& segmenter_;
  ContextModel contexts_;
  EditModel edits_;
  StemModel stems_;
  WordModel words_;
  EndingModel endings_;
  TrigramModel trigrams_;
  std::optional<CaseModel> case_;
  double names_ = 0;
};

}  // namespace unhash
