#include "search/strategies/mentions/weights.h"

#include <algorithm>
#include <vector>

#include "dictionary/logarithm.h"

namespace unhash::mentions {

// Texts that weigh alike keep their order, so nothing but numbers is compared.
Ranked ranked(const Tally& tally) {
  std::vector<std::pair<float, std::uint32_t>> order;
  order.reserve(tally.size());
  for (std::uint32_t i = 0; i < tally.size(); ++i)
    order.emplace_back(-log_bits(tally.weight(i) / tally.total()), i);
  std::ranges::sort(order);
  Fragments texts;
  texts.reserve(tally.bytes());
  for (const auto& [cost, i] : order) texts.add(tally.text(i), cost);
  return std::make_shared<const Fragments>(std::move(texts));
}

void add_share(Tally& all, const Tally& part, double share, float power) {
  std::vector<float> weights(part.size());
  double total = 0;
  for (std::uint32_t i = 0; i < part.size(); ++i) {
    const float weight = part.weight(i);
    total += weights[i] = power == 1 || weight == 0 ? weight : from_bits(power * log_bits(weight));
  }
  for (std::uint32_t i = 0; i < part.size() && share > 0; ++i) {
    if (weights[i] > 0) all.add(part.text(i), static_cast<float>(share * weights[i] / total));
  }
}

Tally heaviest(const Tally& texts, std::span<const float> weights, std::size_t most) {
  std::vector<std::pair<float, std::uint32_t>> order;
  for (std::uint32_t i = 0; i < weights.size(); ++i) {
    if (weights[i] > 0) order.emplace_back(-weights[i], i);
  }
  if (order.size() > most) {
    std::ranges::nth_element(order, order.begin() + static_cast<std::ptrdiff_t>(most));
    order.resize(most);
    std::ranges::sort(order, {}, &std::pair<float, std::uint32_t>::second);
  }
  Tally kept;
  for (const auto& [weight, i] : order) kept.add(texts.text(i), -weight);
  return kept;
}

Tally tally_of(std::span<const std::string> texts, std::string_view before) {
  Tally tally;
  for (const std::string& text : texts) tally.add(std::string(before) + text);
  return tally;
}

}  // namespace unhash::mentions
