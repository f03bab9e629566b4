#pragma once

#include "scoring/candidate.h"

namespace unhash {

// Where the known names have only a few stems in a frame, such as "props/*/*.mdl", the model
// expects few more. Other stems that match there, or have been recovered, show that it has many.
class Company {
 public:
  // `hidden` is how many names the odds take to be hidden.
  Company(std::span<const ScoredCandidate> candidates, double hidden);

  Term weigh(const ScoredCandidate& candidate) const;

 private:
  double hidden_;
  // How many are likely to be true, by StemPrice::frame and by StemPrice::series.
  boost::unordered_flat_map<std::uint64_t, float> stems_;
  boost::unordered_flat_map<std::uint64_t, float> series_;
};

}  // namespace unhash
