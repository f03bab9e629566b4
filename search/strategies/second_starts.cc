#include "search/strategies/second_starts.h"

#include <algorithm>
#include <cmath>

#include "dictionary/logarithm.h"
#include "dictionary/tables.h"
#include "search/tuning.h"

namespace unhash {
namespace {

struct StartPair {
  SecondStart starts;
  float weight = 0;  // The names that show it.
};

// The starts behind which most names have a counterpart, from the commonest.
std::vector<StartPair> paired_starts(const NameIndex& index, const Fragments& heads) {
  constexpr std::uint32_t most_heads = 300;
  constexpr std::size_t most_pairs = 4;
  constexpr float least_share = 0.3F;
  std::vector<StartPair> all;
  for (std::uint32_t i = 0; i < std::min(heads.size(), most_heads); ++i) {
    const NameIndex::Ids names = index.starting_with(heads[i]);
    const std::vector<Partner> partners =
        partners_of(index, SlotKind::head, heads[i], names, {.frames = 64, .fillers = 16});
    if (partners.empty() || partners[0].share < least_share) continue;
    const std::string_view second = partners[0].text;
    // A match is often inherited across a slight change, which is then no test.
    if (!differ_slightly(heads[i], second))
      all.push_back({{std::string(heads[i]), std::string(second)},
                     partners[0].share * from_bits(-heads.costs()[i])});
  }
  std::ranges::stable_sort(all, std::greater{}, &StartPair::weight);
  std::vector<StartPair> kept;
  for (StartPair& pair : all) {
    const auto covers = [&](const StartPair& other) {
      const auto& [first, second] = pair.starts;
      return (first.starts_with(other.starts.first) && second.starts_with(other.starts.second)) ||
             (first.starts_with(other.starts.second) && second.starts_with(other.starts.first));
    };
    if (kept.size() < most_pairs && std::ranges::none_of(kept, covers))
      kept.push_back(std::move(pair));
  }
  return kept;
}

// The heads that have either start, all with the first.
std::shared_ptr<const Fragments> heads_behind(const SecondStart& starts, const Fragments& heads) {
  Tally behind;
  for (std::uint32_t i = 0; i < heads.size(); ++i) {
    const bool is_second =
        heads[i].starts_with(starts.second) &&
        (starts.second.size() > starts.first.size() || !heads[i].starts_with(starts.first));
    if (!is_second && !heads[i].starts_with(starts.first)) continue;
    const std::string_view rest =
        heads[i].substr((is_second ? starts.second : starts.first).size());
    behind.add(starts.first + std::string(rest), from_bits(-heads.costs()[i]));
  }
  return std::make_shared<const Fragments>(rank(behind));
}

}  // namespace

std::vector<Task> second_start_tasks(const StrategyContext& context) {
  using enum FragmentKind;
  const Scheme& scheme = context.scheme.scheme;
  if (is_wide(scheme.function) || scheme.function.algorithm->linear || !scheme.layout.is_one_hash())
    return {};
  const Lexicon& lexicon = context.names.lexicon();
  const std::vector<StartPair> pairs = paired_starts(context.names.index(), *lexicon[head]);
  float weights = 0;
  for (const StartPair& pair : pairs) weights += pair.weight;
  std::vector<Task> tasks;
  for (const auto& [starts, weight] : pairs) {
    Budget budget = context.budget(weight / weights / 2);
    const double matches = std::min(budget.steps / tuning::steps_per_second_test,
                                    tuning::most_second_tests * weight / weights);
    budget.most_names = std::ldexp(matches / budget.goals, scheme.function.tested_bits());
    const auto heads = heads_behind(starts, *lexicon[head]);
    const std::size_t first = tasks.size();
    context.add(tasks, cover({heads, lexicon[phrase]}, {lexicon[link], lexicon[tail]}, budget));
    context.add(tasks, cover({heads, lexicon[phrase], lexicon[link]},
                             {lexicon[link], lexicon[tail]}, budget));
    for (Task& task : std::span(tasks).subspan(first)) task.second_start = starts;
  }
  return tasks;
}

}  // namespace unhash
