#include "dictionary/tally.h"

#include <xxhash.h>

#include <algorithm>

#include "dictionary/logarithm.h"

namespace unhash {

std::uint64_t fingerprint_of(std::string_view text) {
  return XXH3_64bits(text.data(), text.size());
}

void Tally::add(std::string_view text, float weight) {
  const auto [place, is_new] = places_.try_emplace(fingerprint_of(text), size());
  if (is_new) {
    texts_.add(text);
    weights_.push_back(0);
  }
  weights_[place->second] += weight;
  total_ += weight;
}

float Tally::weight_of(std::string_view text) const {
  const auto place = places_.find(fingerprint_of(text));
  return place == places_.end() ? 0 : weights_[place->second];
}

Fragments rank(std::span<const Share> mixture) {
  struct Entry {
    float share;
    std::string_view text;
  };
  double whole = 0;
  for (const Share& part : mixture) whole += part.tally->size() > 0 ? part.share : 0;
  std::vector<Entry> entries;
  for (const Share& part : mixture) {
    for (std::uint32_t i = 0; i < part.tally->size(); ++i) {
      const std::string_view text = part.tally->text(i);
      double share = 0;
      bool listed = false;
      for (const Share& other : mixture) {
        const float weight = &other == &part ? part.tally->weight(i) : other.tally->weight_of(text);
        if (weight == 0) continue;
        listed = listed || &other < &part;
        share += other.share / whole * weight / other.tally->total();
      }
      if (!listed) entries.push_back({static_cast<float>(share), text});
    }
  }
  std::ranges::stable_sort(entries, [](const Entry& a, const Entry& b) {
    return a.share != b.share ? a.share > b.share : a.text.size() < b.text.size();
  });
  Fragments ranked;
  for (const Entry& entry : entries) ranked.add(entry.text, -log_bits(entry.share));
  return ranked;
}

Fragments rank(const Tally& tally) {
  const Share only{&tally, 1};
  return rank({&only, 1});
}

}  // namespace unhash
