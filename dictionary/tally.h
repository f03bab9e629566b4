#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "dictionary/fragments.h"

namespace unhash {

std::uint64_t fingerprint_of(std::string_view text);

// Weights for distinct texts, kept in the order they were first seen.
class Tally {
 public:
  void add(std::string_view text, float weight = 1);

  std::uint32_t size() const { return texts_.size(); }
  std::string_view text(std::uint32_t i) const { return texts_[i]; }
  float weight(std::uint32_t i) const { return weights_[i]; }
  float weight_of(std::string_view text) const;
  double total() const { return total_; }

 private:
  Fragments texts_;
  std::vector<float> weights_;
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> places_;
  double total_ = 0;
};

struct Share {
  const Tally* tally = nullptr;
  double share = 0;
};

// The texts of a mixture of tallies, likeliest first, each costed by its share of the mixture.
Fragments rank(std::span<const Share> mixture);
Fragments rank(const Tally& tally);

}  // namespace unhash
