#include "dictionary/model/name_model.h"

#include <algorithm>

#include "dictionary/logarithm.h"
#include "dictionary/prior.h"
#include "dictionary/tuning.h"

namespace unhash {

NameModel::NameModel(std::span<const std::string_view> names,
                     std::span<const std::string_view> words, const Segmenter& segmenter,
                     bool keeps_case, const Workers& workers)
    : segmenter_(segmenter), case_(keeps_case ? std::optional(CaseModel()) : std::nullopt) {
  // Shuffled, since in sorted order each name would follow its nearest relative.
  std::vector<std::pair<std::uint64_t, std::string_view>> shuffled;
  std::size_t characters = 0;
  for (const std::string_view name : names) {
    shuffled.emplace_back(fingerprint_of(name), name);
    characters += name.size() + 1;
  }
  std::ranges::sort(shuffled);
  const auto learn_contexts = [&, order = shuffled]() mutable {
    const std::size_t passes =
        std::clamp<std::size_t>(tuning::characters_to_fit / (characters + 1), 1, 3);
    for (std::size_t pass = 0; pass < passes; ++pass) {
      contexts_.forget_names();
      std::size_t left = characters;
      for (const auto& [fingerprint, name] : order) {
        left <= tuning::characters_to_fit ? contexts_.learn(to_lower(name)) : contexts_.count(name);
        left -= name.size() + 1;
        workers.throw_if_stopped();
      }
      std::ranges::reverse(order);
    }
  };
  const auto learn_the_rest = [&] {
    const Tally& common = prior(Prior::words);
    for (std::uint32_t i = 0; i < common.size(); ++i)
      trigrams_.learn('_' + std::string(common.text(i)) + '_', common.weight(i));
    for (const auto& [fingerprint, name] : shuffled) learn_parts(name, false);
    for (const std::string_view word : words) words_.learn_word(to_lower(word));
  };
  const std::array<std::function<void()>, 2> halves = {learn_contexts, learn_the_rest};
  workers.for_each(halves.size(), [&](std::size_t i) { halves[i](); });
}

void NameModel::learn_parts(std::string_view name, bool is_recovered) {
  const std::string lower = to_lower(name);
  const std::vector<Word> words = segmenter_.words(lower);
  edits_.learn(lower, words);
  stems_.learn(lower, words, is_recovered);
  words_.learn(lower, words);
  endings_.learn(lower, is_recovered ? tuning::recovered_weight : 1);
  trigrams_.learn(lower);
  if (case_) case_->learn(name);
  ++names_;
}

void NameModel::learn_recovered(std::span<const std::string_view> names, const Workers& workers) {
  workers.for_each(names.empty() ? 0 : 2, [&](std::size_t half) {
    for (const std::string_view name : names) {
      workers.throw_if_stopped();
      half == 0 ? contexts_.learn(to_lower(name), tuning::recovered_weight)
                : learn_parts(name, true);
    }
  });
}

NamePrice NameModel::price(std::string_view name) const {
  ContextPricer pricer(contexts_);
  return price(name, pricer);
}

NamePrice NameModel::price(std::string_view name, ContextPricer& pricer, float limit) const {
  using namespace tuning;
  const std::string lower = to_lower(name);
  const std::vector<Word> words = segmenter_.words(lower);
  const double plain = std::max(least_plain_share, names_to_lead / (names_to_lead + names_));
  EditModel::Price edited = edits_.price(lower, words, words_);
  NamePrice price{words_.cost(lower, words) - log_bits(plain), pricer.costs(lower, limit),
                  std::move(edited.original),
                  stems_.is_of_use() ? stems_.price(lower, words, words_) : std::nullopt};
  const double context_share = 1 - edit_share - (stems_.is_of_use() ? stem_share : 0);
  price.cost =
      either_cost(price.cost, price.prefix_costs.back() - log_bits(context_share * (1 - plain)));
  if (price.stem)
    price.cost = either_cost(
        price.cost, price.stem->frame_cost + price.stem->cost - log_bits(stem_share * (1 - plain)));
  price.cost = either_cost(price.cost, edited.cost - log_bits(edit_share * (1 - plain)));
  const float of_case = case_ ? case_->cost(name) : 0;
  price.cost += of_case;
  if (price.stem) price.stem->cost += of_case;
  return price;
}

std::vector<float> NameModel::ending_costs(std::string_view name, std::size_t start) const {
  return endings_.costs(to_lower(name), start, contexts_);
}

}  // namespace unhash
