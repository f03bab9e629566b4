#include "scoring/rivals.h"

#include "dictionary/logarithm.h"
#include "scoring/features/ids.h"
#include "scoring/features/search_price.h"
#include "scoring/tuning.h"

namespace unhash {

std::vector<std::string> likely_twins(const ScoredCandidate& candidate, const TrainingSet& training,
                                      const TwinFinder& finder, const Scheme& scheme) {
  constexpr std::size_t most_twins = 5;
  const TrigramModel& trigrams = training.model().trigrams();
  const std::string_view path = training.path_of(candidate.name());
  std::vector<float> costs = {0};
  for (std::size_t at = 0; at < path.size(); ++at)
    costs.push_back(costs.back() + trigrams.cost(path, at));
  // A change to a character alters the cost of the two after it.
  const auto through = [&](std::size_t end) { return std::min(end + 2, path.size()); };
  std::vector<std::pair<float, std::string>> twins;
  // Any other text costs some five bits a character, so a window that is cheap has no likely twin.
  const auto wanted = [&](std::size_t begin, std::size_t end) {
    const std::vector<float>& modelled = candidate.price.prefix_costs;
    return std::fmin(costs[through(end)] - costs[begin], modelled[through(end)] - modelled[begin]) +
               tuning::twin_window >
           5.0F * static_cast<float>(end - begin);
  };
  finder.for_each(path, wanted, [&](std::string_view twin, std::size_t begin, std::size_t end) {
    float extra = costs[begin] - costs[through(end)];
    for (std::size_t at = begin; at < through(end) && extra < tuning::twin_window; ++at)
      extra += trigrams.cost(twin, at);
    if (extra < tuning::twin_window)
      twins.emplace_back(extra, std::string(twin) + candidate.name().substr(path.size()));
  });
  std::ranges::sort(twins);
  std::vector<std::string> likeliest;
  for (auto& [extra, twin] : twins) {
    if (likeliest.size() < most_twins && scheme.folded_key(twin) == candidate.key)
      likeliest.push_back(std::move(twin));
  }
  return likeliest;
}

double confidence_among(std::span<const ScoredCandidate> rivals, const ScoredCandidate& candidate,
                        bool hash_has_twins) {
  const float of_siblings = candidate.odds - candidate.prior - candidate.bits_of(search_term) -
                            candidate.bits_of(rule_term) - candidate.bits_of(id_term);
  double others = 1;  // The odds of the names that no search has matched.
  for (const ScoredCandidate& rival : rivals) {
    if (&rival == &candidate) continue;
    // A twin has the same siblings, whether or not they were tried.
    const bool is_twin = hash_has_twins && rival.name().size() == candidate.name().size();
    others += from_bits(is_twin ? std::max(rival.odds, rival.prior + of_siblings) : rival.odds);
  }
  return 1 / (1 + others / from_bits(candidate.odds));
}

}  // namespace unhash
