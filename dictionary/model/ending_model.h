#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "dictionary/model/context_model.h"

namespace unhash {

// Prices the end of a name where nothing is known of the text before it. Too high a price would
// make a false family look likely, so it takes the lowest of three: by contexts, by how many names
// have each field, and by how many have the whole ending.
class EndingModel {
 public:
  void learn(std::string_view name, float weight);

  // A cost for each character from `start` on, and one for the end.
  std::vector<float> costs(std::string_view name, std::size_t start,
                           const ContextModel& contexts) const;

 private:
  using Weights = boost::unordered_flat_map<std::uint64_t, float>;  // By fingerprint.
  void limit(std::span<float> costs, const Weights& weights, std::string_view text) const;

  Weights fields_;
  Weights endings_;
  float names_ = 0;
};

}  // namespace unhash
