#include "search/strategies/mentions/pricing.h"

#include <algorithm>
#include <vector>

#include "dictionary/logarithm.h"
#include "dictionary/words.h"
#include "ingest/references/cutting.h"
#include "search/space.h"
#include "search/strategies/mentions/tuning.h"

namespace unhash::mentions {
namespace {

constexpr float bits_per_character = 6;

float spelled_cost(std::string_view text) {
  return bits_per_character * static_cast<float>(text.size() + 1);
}

float cost_in(const Tally& tally, std::string_view text) {
  return std::min(-log_bits(tally.share_of(text)), spelled_cost(text) + 4);
}

}  // namespace

Pricing::Pricing(const Rules& rules, const Tally& ends, const Tally& folder_names,
                 const Places& places, Unnamed unnamed)
    : rules_(rules),
      index_(rules.index()),
      ends_(ends),
      folder_names_(folder_names),
      starts_(places.starts),
      parents_(places.parents),
      unnamed_(std::move(unnamed)) {}

// Of a folder that no trusted name is in: a parent, and then one word after another.
float Pricing::folder_cost(std::string_view folder, std::string_view term) const {
  constexpr float new_level = 1.5;
  std::vector<std::pair<std::size_t, float>> costs = {{0, -log_bits(parents_.share_of(""))}};
  for (std::size_t end = 0; (end = folder.find_first_of("/\\", end) + 1) != 0;) {
    float cost = -log_bits(parents_.share_of(folder.substr(0, end)));
    for (const auto& [begin, before] : costs) {
      const std::string_view word = folder.substr(begin, end - 1 - begin);
      const bool is_own = word.size() == 1
                              ? word[0] == Fill::hole
                              : word.size() > 2 && term.find(word) != std::string::npos;
      cost = std::min(cost, before + new_level + (is_own ? 4 : cost_in(folder_names_, word)));
    }
    costs.emplace_back(end, cost);
  }
  return costs.back().second;
}

// Of all that stands before a frame's last hole.
float Pricing::start_cost(std::string_view frame, std::string_view term) const {
  const std::string_view start = frame.substr(0, frame.rfind(Fill::hole));
  const std::string_view folder = directory_of(start);
  const std::string_view prefix = start.substr(folder.size());
  const float of_folder = std::min(-log_bits(starts_.share_of(folder)), folder_cost(folder, term));
  return std::min(-log_bits(starts_.share_of(start)),
                  of_folder + (prefix.empty() ? 0 : spelled_cost(prefix)));
}

float Pricing::end_cost(std::string_view end, const Form& form) const {
  if (!index_.shape_of_text(form.text).extension.empty() && !form.respelling.drops_extension)
    return end.empty() ? 0 : spelled_cost(end);
  if (directory_of(end).empty()) return cost_in(ends_, end);
  return 3 + cost_in(rules_.layout().file_names, end.substr(1));
}

// Lowers the price to the hit rate of the rule, if that has trusted examples.
void Pricing::credit_examples(Derivation& derivation, bool in_seen_folder) const {
  const Form& form = derivation.form;
  const auto credit = [&](float rate, std::uint32_t examples) {
    if (-log_bits(rate) >= derivation.price) return;
    derivation.price = -log_bits(rate);
    derivation.examples = examples;
  };
  const auto credit_rule = [&](const Rule* rule) {
    if (rule == nullptr) return;
    float rate = rules_.rate_of(*rule);
    // Most mentions name one file, so one that has done so is unlikely to follow a rare rule too.
    if (rules_.is_resolved(form.text)) rate *= std::min(1.0F, tuning::spent_mention + 4 * rate);
    // A rule that few of its group follow is followed by those that look like names.
    rate *= std::min(1.0F, 8 * rate + index_.likeness(form.text) * tuning::rare_rule);
    if (!in_seen_folder) rate *= std::min(1.0F, 8 * rate + from_bits(-tuning::lone_in_folder));
    credit(rate, rule->names);
  };
  credit_rule(rules_.find(derivation.group, form.respelling, derivation.frame));
  const Group& group = index_.groups()[derivation.group];
  for (std::uint8_t levels = 0; group.referrer != nobody && levels <= tuning::most_levels_up;
       ++levels) {
    const auto folder = folder_above(rules_.name_of(group.referrer), levels);
    if (!folder || !derivation.frame.starts_with(*folder)) continue;
    const std::string_view rest = std::string_view(derivation.frame).substr(folder->size());
    credit_rule(rules_.find(group.wider, form.respelling, rest, levels));
    if (rest.size() == 1 && form.respelling.code() == 0)
      credit((levels == 0 ? tuning::beside_prior : tuning::above_prior) *
                 index_.shape_of_group(derivation.group).prior,
             0);
  }
}

// Judges a rule's matches together: it is tried on some of the other mentions of its group.
void Pricing::try_on_its_group(Derivation& derivation) const {
  constexpr std::size_t most_tried = 200;
  const std::string_view term = index_.terms().text(derivation.form.term);
  const std::span<const TextId> texts = index_.texts_in(derivation.group);
  // Those that were first seen beside it are the likeliest to follow the same rule.
  const std::size_t own = std::ranges::lower_bound(texts, derivation.form.text) - texts.begin();
  float tried = 0;
  // Under a linear hash, a false frame that fits one term may fit all others of that length, and a
  // false term passes its match on to those that start like it. Neither is a new test.
  std::vector<std::string_view> proofs = {term};
  std::uint32_t matched = 0;
  for (const TextId text : texts.subspan(own - std::min(own, most_tried / 2))) {
    if (tried == most_tried) break;
    for (const Form& form : index_.forms_of(text)) {
      if (form.respelling.code() != derivation.form.respelling.code()) continue;
      const std::string_view other = index_.terms().text(form.term);
      ++tried;
      if (other == term || !unnamed_.has(filled(derivation.frame, other))) continue;
      ++matched;
      if (std::ranges::none_of(proofs, [&](std::string_view proof) {
            return proof.size() == other.size() || differ_slightly(proof, other);
          }))
        proofs.push_back(other);
    }
  }
  if (proofs.size() == 1) return;
  const float each = std::max(-log_bits(tried * unnamed_.chance) - 2, 0.0F);
  // However many files follow it, the text of an unseen start has passed only one test.
  const float price = std::max({derivation.price - each * static_cast<float>(proofs.size() - 1),
                                -log_bits(static_cast<float>(matched) / tried),
                                start_cost(derivation.frame, term) - log_bits(unnamed_.count)});
  if (price >= derivation.price) return;
  derivation.price = price;
  derivation.examples = matched;
}

std::optional<Derivation> Pricing::price(std::string_view name, float other_cost) const {
  constexpr std::size_t most_tested = 4;
  const std::string_view folder = directory_of(name);
  const bool is_seen = folder.empty() || rules_.layout().folders.find(folder).has_value();
  std::vector<Derivation> all;
  for_each_parse(index_, name, [&](const Parse& parse) {
    const std::string_view term = index_.terms().text(parse.term);
    const float of_start = start_cost(parse.frame, term);
    const std::span<const Form> forms = index_.forms_giving(parse.term);
    for (const Form& form : forms.first(std::min<std::size_t>(forms.size(), 64))) {
      if (restores_extension(index_, form, parse.frame)) continue;
      const float of_frame =
          (parse.frame.size() == 1 ? 0 : of_start + end_cost(end_of(parse.frame), form)) -
          log_bits(form.respelling.weight() * index_.likeness(form.text)) -
          (rules_.is_resolved(form.text) ? log_bits(tuning::spent_mention) : 0);
      rules_.for_each_group(form.text, name, [&](GroupId group, float) {
        // Where most names follow rules that are known, few follow a new one.
        const float price = of_frame - log_bits(rules_.promise_of(group)) + 1 +
                            (is_seen || start_of(parse.frame).empty() ? 0 : tuning::lone_in_folder);
        credit_examples(all.emplace_back(form, group, std::string(parse.frame), price), is_seen);
      });
    }
  });
  if (all.empty()) return std::nullopt;
  const auto order = [&](const Derivation& derivation) {
    return std::pair(derivation.price, ~derivation.group);
  };
  std::ranges::stable_sort(all, {}, order);
  const float sure = -log_bits(unnamed_.chance) - 14 - other_cost;
  std::size_t tested = 0;
  for (Derivation& derivation : all) {
    if (all.front().price < sure || derivation.price > sure + 40 || tested == most_tested) break;
    const std::string_view term = index_.terms().text(derivation.form.term);
    if (index_.texts_in(derivation.group).size() < 2 ||
        start_cost(derivation.frame, term) - log_bits(unnamed_.count) > sure + 16)
      continue;
    try_on_its_group(derivation);
    ++tested;
  }
  Derivation best = *std::ranges::min_element(all, {}, order);
  best.price += other_cost;
  return best;
}

}  // namespace unhash::mentions
