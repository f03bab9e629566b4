#include "scoring/features/naming.h"

#include <fmt/core.h>

#include <algorithm>

#include "dictionary/logarithm.h"
#include "scoring/tuning.h"

namespace unhash {
namespace {

float hidden_per_open(double hidden, double open) {
  return std::min(log_bits(hidden / std::max(open, 1.0)), 4.0F);
}

float prior_of_target(double recovered, double open) {
  return hidden_per_open(tuning::assumed_hidden(recovered, open), open);
}

std::string class_of(std::string_view directory, std::string_view ending, std::size_t length = 0) {
  return fmt::format("{}\n{}\n{}", directory, ending, length);
}

}  // namespace

Term Naming::of_name(const Spelling& spelling) const {
  return {"The game's naming", -price.cost,
          price.original.empty() ? "" : "It is one edit from " + spelling.display(price.original)};
}

NamingOdds::NamingOdds(const TrainingSet& training, const OpenTargets& open)
    : training_(training),
      model_(training.model()),
      open_(open),
      bits_(open.scheme().function.tested_bits()) {
  if (open.scheme().layout.hashes_folder()) {
    count_by_directory();
  } else if (const KeyPart* length = open.scheme().layout.length()) {
    count_by_length(*length);
  }
}

// The key gives the length away, so a name is not charged for it.
void NamingOdds::count_by_length(const KeyPart& length) {
  struct OfLength {
    double trusted = 0;
    double recovered = 0;
    double open = 0;
  };
  std::map<std::uint64_t, OfLength> lengths;
  const auto counts_of = [&](const TrainingName& name) -> OfLength& {
    return lengths[open_.scheme().value_of(length, name.text)];
  };
  training_.for_each_name([&](const TrainingName& name) { ++counts_of(name).trusted; });
  for (const TrainingName& name : training_.recovered()) ++counts_of(name).recovered;
  for (const Target& target : open_.all()) ++lengths[length.of(target.key)].open;
  const auto all =
      static_cast<double>(training_.given().size() + training_.recovered().size() + lengths.size());
  for (const auto& [value, counts] : lengths) {
    bits_by_length_[value] =
        std::min(log_bits(all / (counts.trusted + 1)), tuning::most_length_bits) +
        prior_of_target(counts.recovered, counts.open) -
        prior_of_target(std::ssize(training_.recovered()), std::ssize(open_.all()));
  }
}

float NamingOdds::length_bits(Key key) const {
  return bits_by_length_.empty() ? 0 : bits_by_length_.at(open_.group_of(key));
}

void NamingOdds::count_by_directory() {
  const auto count = [&](const TrainingName& name) {
    stems_.add(base_name_of(training_.path_of(name.text)));
    directories_.add(directory_of(name.text));
  };
  std::ranges::for_each(training_.given(), count);
  for (const TrainingName& name : training_.recovered()) {
    count(name);
    hidden_by_directory_.add(
        class_of(directory_of(name.text), name.text.substr(training_.path_of(name.text).size())));
  }
  // In the root a key gives no length, but the same stem in another directory does.
  for (const Target& target : open_.all()) {
    const Deduction* deduction = open_.deduction(target.key);
    if (deduction == nullptr || deduction->placements.size() != 1) continue;
    std::size_t& length = stem_lengths_[*deduction->stem_hash];
    length = std::max(length, deduction->placements.front().stem_length);
  }
  for (const Target& target : open_.all()) {
    const Deduction* deduction = open_.deduction(target.key);
    if (deduction == nullptr) continue;
    const std::string ending = deduction->ending();
    for (auto [directory, length] : deduction->placements) {
      if (length == 0) length = stem_lengths_[*deduction->stem_hash];
      hidden_by_directory_.add(class_of(directory, ending), tuning::open_share);
      open_by_length_.add(class_of(directory, ending, length));
      if (directory.empty() && length > 0) open_by_length_.add(class_of("", ending));
    }
  }
}

Naming NamingOdds::weigh(std::string_view name, Key key, ContextPricer& pricer) const {
  const std::string_view path = training_.path_of(name);
  const Deduction* deduction = open_.deduction(key);
  if (deduction != nullptr &&
      std::ranges::count(deduction->placements, directory_of(name), &Placement::directory) > 0)
    return in_known_directory(path, *deduction, pricer);
  if (open_.scheme().layout.hashes_folder()) return in_new_directory(path, pricer);
  const float bits = bits_ + length_bits(key) +
                     prior_of_target(std::ssize(training_.recovered()), std::ssize(open_.all()));
  return {model_.price(path, pricer, bits + tuning::hopeless), {bits}};
}

// The key gave the directory away, and perhaps the length, so only the stem's hash is a test.
Naming NamingOdds::in_known_directory(std::string_view path, const Deduction& deduction,
                                      ContextPricer& pricer) const {
  const std::string_view directory = directory_of(path);
  NamePrice price = model_.price(path, pricer, 2 * bits_ + tuning::hopeless);
  const float deduced =
      directory.empty()
          ? log_bits((directories_.total() + 1) / (directories_.weight_of("") + 1))
          : std::min(price.prefix_costs[directory.size()], log_bits(4 * directories_.total() + 4));
  const std::size_t length = path.size() - directory.size();
  const auto elsewhere = stem_lengths_.find(*deduction.stem_hash);
  const bool length_known =
      std::ranges::count(deduction.placements, length, &Placement::stem_length) > 0 ||
      (elsewhere != stem_lengths_.end() && elsewhere->second == length);
  const float hidden =
      hidden_per_open(hidden_by_directory_.weight_of(class_of(directory, deduction.ending())),
                      open_by_length_.weight_of(
                          class_of(directory, deduction.ending(), length_known ? length : 0)));
  return {std::move(price), {bits_ + deduced + hidden, deduced}};
}

// The stem and the directory each pass a test of their own, and either may have done so by chance.
Naming NamingOdds::in_new_directory(std::string_view path, ContextPricer& pricer) const {
  const std::string_view stem = base_name_of(path);
  NamePrice price = model_.price(path, pricer);
  const std::vector<float>& costs = price.prefix_costs;
  float stem_cost =
      std::min(costs.back() - costs[path.size() - stem.size()], model_.price(stem).cost);
  if (const float uses = stems_.weight_of(stem); uses > 0)
    stem_cost = log_bits(stems_.total() / uses);
  const float directory_cost = price.cost - stem_cost;
  // A folder's own hash can leave no doubt of it, and then only the stem needs siblings.
  const bool in_doubt =
      open_.scheme().layout.group() == nullptr || bits_ - directory_cost < tuning::beyond_doubt;
  return {std::move(price),
          {bits_ + std::min(stem_cost, directory_cost), in_doubt ? 0 : directory_cost, in_doubt}};
}

}  // namespace unhash
