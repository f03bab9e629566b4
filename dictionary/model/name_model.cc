#include "dictionary/model/name_model.h"

#include <algorithm>

#include "dictionary/logarithm.h"
#include "dictionary/words.h"

namespace unhash {
namespace {

constexpr unsigned recovered_weight = 2;
// Fitting is the slow part, and gains little past this many characters.
constexpr std::size_t characters_to_fit = 300'000;

}  // namespace

NameModel::NameModel(std::span<const std::string> names, std::span<const std::string> words)
    : names_(names.begin(), names.end()) {
  // Shuffled, since in sorted order each name would follow its nearest relative.
  std::vector<std::pair<std::uint64_t, std::string_view>> shuffled;
  std::size_t characters = 0;
  for (const std::string& name : names) {
    shuffled.emplace_back(fingerprint_of(name), name);
    characters += name.size() + 1;
  }
  std::ranges::sort(shuffled);
  for (const auto& [order, name] : shuffled) {
    edits_.learn(name);
    words_.learn(name);
    endings_.learn(name, 1);
  }
  for (const std::string& word : words) words_.learn_word(word);

  const std::size_t passes = std::clamp<std::size_t>(characters_to_fit / (characters + 1), 1, 3);
  for (std::size_t pass = 0; pass < passes; ++pass) {
    contexts_.forget_names();
    std::size_t left = characters;
    for (const auto& [order, name] : shuffled) {
      left <= characters_to_fit ? contexts_.learn(name) : contexts_.count(name);
      left -= name.size() + 1;
    }
    std::ranges::reverse(shuffled);
  }
}

void NameModel::learn_recovered(std::string_view name) {
  if (!names_.emplace(name).second) return;
  contexts_.learn(name, recovered_weight);
  edits_.learn(name);
  words_.learn(name);
  endings_.learn(name, recovered_weight);
}

std::string_view NameModel::relative_of(std::string_view text) const {
  const auto next = names_.lower_bound(text);
  const std::string_view after = next == names_.end() ? std::string_view{} : *next;
  const std::string_view before = next == names_.begin() ? std::string_view{} : *std::prev(next);
  const std::string_view nearer =
      shared_prefix(text, after) >= shared_prefix(text, before) ? after : before;
  return shared_prefix(text, nearer) > 0 ? nearer : std::string_view{};
}

void NameModel::suppose(Counts& supposed, std::string_view name) {
  ContextModel::count_into(supposed, name, recovered_weight);
}

NamePrice NameModel::price(std::string_view name, float limit, const Counts* supposed) const {
  const double plain = std::max(0.03, 20.0 / (20.0 + static_cast<double>(names_.size())));
  EditModel::Price edited = edits_.price(name, words_);
  NamePrice price{0, contexts_.costs(name, limit, supposed), std::move(edited.original)};
  price.cost = words_.cost(name) - log_bits(plain);
  price.cost = either_cost(price.cost, price.prefix_costs.back() - log_bits(0.8 * (1 - plain)));
  price.cost = either_cost(price.cost, edited.cost - log_bits(0.2 * (1 - plain)));
  return price;
}

}  // namespace unhash
