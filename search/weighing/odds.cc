#include "search/weighing/odds.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"
#include "base/units.h"
#include "dictionary/logarithm.h"
#include "dictionary/words.h"

namespace unhash {
namespace {

// Pricing stops at odds this long, which not even a family could make good.
constexpr float hopeless = 14;

// Some of the open targets follow no pattern that the game has shown, so only half count towards K.
constexpr float open_share = 0.5F;

float hidden_per_open(double hidden, double open) {
  return std::min(log_bits(hidden / std::max(open, 1.0)), 4.0F);
}

// Fitting a space cannot choose between rivals, so they share its credit as the model would. This
// is log2 of one lead's share. A stray from a larger search takes none, unless it is believable or
// so like the lead that a weak hash would confuse them.
float claim_among(std::span<const Lead> rivals, const Lead& lead) {
  float together = -std::numeric_limits<float>::max();
  for (const Lead& rival : rivals) {
    if (rival.belief.match.pattern_size > 0 || rival.odds > 0 ||
        are_twins(rival.name(), lead.name())) {
      together = -either_cost(-together, -rival.odds);
    }
  }
  return lead.odds - together;
}

std::string class_of(std::string_view directory, std::string_view extension,
                     std::size_t length = 0) {
  return fmt::format("{}\n{}\n{}", directory, extension, length);
}

}  // namespace

Odds::Odds(const Corpus& corpus, const NameModel& model, std::span<const Target> open,
           SideEvidence side_evidence)
    : corpus_(corpus),
      model_(model),
      side_evidence_(std::move(side_evidence)),
      hidden_per_open_(hidden_per_open(std::ssize(corpus.recovered) + open_share * std::ssize(open),
                                       std::ssize(open))) {
  if (corpus.scheme.scheme.layout == Layout::whole) return;
  std::vector<std::string> names;
  for (const auto* lessons : {&corpus.given, &corpus.recovered}) {
    for (const Lesson& lesson : *lessons) {
      names.push_back(lesson.text);
      stems_.add(base_name_of(corpus.path_of(lesson.text)));
      directories_.add(directory_of(lesson.text));
    }
  }
  for (const Lesson& lesson : corpus.recovered) {
    hidden_by_directory_.add(class_of(directory_of(lesson.text), extension_of(lesson.text)));
  }
  const Placer placer(corpus.scheme.scheme, names);
  std::map<std::uint64_t, std::size_t> stem_lengths;
  for (const Target& target : open) {
    std::optional<Deduction> deduction = placer.deduce(target.key);
    if (!deduction) continue;
    if (deduction->placements.size() == 1) {
      std::size_t& length = stem_lengths[deduction->stem_hash];
      length = std::max(length, deduction->placements.front().stem_length);
    }
    deductions_.emplace(target.key, std::move(*deduction));
  }
  for (auto& [key, deduction] : deductions_) {
    for (auto& [directory, length] : deduction.placements) {
      // In the root the hashes give no length, but the same stem in another directory does.
      if (length == 0) length = stem_lengths[deduction.stem_hash];
      hidden_by_directory_.add(class_of(directory, deduction.extension), open_share);
      open_by_length_.add(class_of(directory, deduction.extension, length));
      if (directory.empty() && length > 0) open_by_length_.add(class_of("", deduction.extension));
    }
  }
}

void Odds::assess(Lead& lead) const {
  const Scheme& scheme = corpus_.scheme.scheme;
  if (scheme.layout == Layout::whole) {
    lead.evidence =
        scheme.function.bits + hidden_per_open_ + side_evidence_.bits(lead.target(), lead.name());
    lead.price = model_.price(lead.name(), lead.evidence + hopeless);
  } else if (const auto deduction = deductions_.find(lead.key);
             deduction != deductions_.end() &&
             std::ranges::count(deduction->second.placements, directory_of(lead.name()),
                                &Placement::directory) > 0) {
    assess_placed(lead, deduction->second);
  } else {
    assess_in_new_directory(lead);
  }
  lead.odds = lead.odds_alone();
}

// The hashes gave the directory and the length away, so only the stem's hash is a test.
void Odds::assess_placed(Lead& lead, const Deduction& deduction) const {
  const std::string_view path = corpus_.path_of(lead.name());
  const std::string_view directory = directory_of(path);
  const float bits = corpus_.scheme.scheme.function.bits;
  lead.price = model_.price(path, 2 * bits + hopeless);
  const float directory_cost =
      directory.empty() ? log_bits((directories_.total() + 1) / (directories_.weight_of("") + 1))
                        : std::min(lead.price.prefix_costs[directory.size()],
                                   log_bits(4 * directories_.total() + 4));
  std::size_t length = path.size() - directory.size();
  if (std::ranges::count(deduction.placements, length, &Placement::stem_length) == 0) length = 0;
  lead.deduced = directory_cost;
  lead.evidence =
      bits + directory_cost +
      hidden_per_open(hidden_by_directory_.weight_of(class_of(directory, deduction.extension)),
                      open_by_length_.weight_of(class_of(directory, deduction.extension, length)));
}

// The stem and the directory each pass a test of their own, and either may have done so by chance.
void Odds::assess_in_new_directory(Lead& lead) const {
  const std::string_view path = corpus_.path_of(lead.name());
  const std::string_view stem = base_name_of(path);
  const float bits = corpus_.scheme.scheme.function.bits;
  lead.price = model_.price(path);
  const std::vector<float>& costs = lead.price.prefix_costs;
  float stem_cost =
      std::min(costs.back() - costs[path.size() - stem.size()], model_.price(stem).cost);
  if (const float uses = stems_.weight_of(stem); uses > 0) {
    stem_cost = log_bits(stems_.total() / uses);
  }
  lead.evidence = bits + std::min(stem_cost, lead.price.cost - stem_cost);
}

void discount_scarcity(std::span<Lead> leads, std::size_t recovered, std::size_t open_targets) {
  // At least this share of the names that follow the model should be easy to find and believe.
  constexpr double easy_share = 1.0 / 8;
  constexpr float believable = 4;
  const double assumed =
      static_cast<double>(recovered) + open_share * static_cast<double>(open_targets);
  float discount = 0;
  for (float last = 1; discount < last;) {
    last = discount;
    const auto easy = std::ranges::count_if(
        leads, [&](const Lead& lead) { return lead.odds + discount > believable; });
    discount = std::min(discount,
                        log_bits(static_cast<double>(recovered + easy + 1) / easy_share / assumed));
  }
  for (Lead& lead : leads) {
    lead.evidence += discount;
    lead.odds += discount;
  }
}

void credit_small_spaces(std::span<Lead> leads, const Scheme& scheme, std::size_t open_targets) {
  using Origin = std::tuple<std::string_view, std::string_view, double>;
  const auto space_of = [](const Lead& lead) {
    const Match& match = lead.belief.match;
    return Origin(match.strategy, match.source, match.pattern_size);
  };
  std::map<Origin, double> matched;
  for_each_target(leads, [&](std::span<Lead> rivals) {
    // A name that the model expects says nothing for the space's other members.
    if (std::ranges::any_of(rivals, [](const Lead& lead) { return lead.odds > 0; })) return;
    std::set<Origin> origins;
    for (const Lead& lead : rivals) origins.insert(space_of(lead));
    for (const Origin& origin : origins) ++matched[origin];
  });
  for_each_target(leads, [&](std::span<Lead> rivals) {
    std::vector<float> claims;
    for (const Lead& lead : rivals) claims.push_back(claim_among(rivals, lead));
    for (Lead& lead : rivals) {
      const double size = lead.belief.match.pattern_size;
      if (size == 0) continue;
      const double chance =
          std::ldexp(size * static_cast<double>(open_targets), -scheme.function.bits);
      // Matches beyond those that chance explains are real. Failing that, half a name is expected.
      const double real =
          std::max(0.5, matched[space_of(lead)] - 1 - chance - 3 * std::sqrt(chance));
      const float odds = log_bits(real / chance) + claims[&lead - rivals.data()];
      if (odds > std::max(lead.odds, 0.0F)) {
        lead.remark = fmt::format(
            "Its search was small enough to expect only {:.2g} chance matches.", chance);
      }
      lead.odds = -either_cost(-lead.odds, -odds);
    }
  });
}

}  // namespace unhash
