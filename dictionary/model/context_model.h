#pragma once

#include <limits>
#include <string_view>
#include <vector>

#include "dictionary/model/counts.h"

namespace unhash {

// Predicts a name a character at a time. Each of some thirty contexts votes for the symbols that it
// has seen, and a softmax turns the votes into probabilities. What a vote is worth is fitted by
// predicting each name before counting it, so the model learns how *new* names depart from old.
class ContextModel {
 public:
  ContextModel();

  // Fits the votes to a name, then counts it.
  void learn(std::string_view name, unsigned weight = 1);
  void count(std::string_view name, unsigned weight = 1) { count_into(counts_, name, weight); }
  // Keeps only what the votes are worth.
  void forget_names() { counts_ = {}; }

  // Lets `costs` suppose that some more names are known.
  static void count_into(Counts& counts, std::string_view name, unsigned weight);

  // The cost in bits of the name's first 0, 1, 2... characters, and last of the whole name with its
  // end. Past `limit` it stops pricing, and the rest are infinite.
  std::vector<float> costs(std::string_view name,
                           float limit = std::numeric_limits<float>::infinity(),
                           const Counts* supposed = nullptr) const;

 private:
  class Prediction;
  struct Weight {
    float value = 0;
    float squared_gradients = 0;
  };
  Counts counts_;
  std::vector<Weight> weights_;
};

}  // namespace unhash
