#include "search/weighing/judge.h"

#include <fmt/core.h>

#include <algorithm>

#include "dictionary/logarithm.h"
#include "search/weighing/families.h"
#include "search/weighing/ids.h"
#include "search/weighing/odds.h"

namespace unhash {
namespace {

constexpr std::size_t shortlist_length = 8;
// The model takes about a hundred bytes for each byte of names, and gains little past this many.
constexpr std::uint64_t most_studied_bytes = 1'200'000;

void sort_leads(std::vector<Lead>& leads) {
  std::ranges::sort(leads, [](const Lead& a, const Lead& b) {
    return std::tie(a.belief.match.target, b.odds, a.name()) <
           std::tie(b.belief.match.target, a.odds, b.name());
  });
}

}  // namespace

void Judge::study() {
  if (!model_) {
    std::vector<std::string> names;
    std::vector<std::string> words;
    for (const Lesson& lesson : corpus_.given) names.emplace_back(corpus_.path_of(lesson.text));
    for (const Lesson& lesson : corpus_.words) words.push_back(lesson.text);
    model_ =
        std::make_unique<NameModel>(distinct_sample(std::move(names), most_studied_bytes), words);
  }
  for (; recovered_studied_ < corpus_.recovered.size(); ++recovered_studied_) {
    model_->learn_recovered(corpus_.path_of(corpus_.recovered[recovered_studied_].text));
  }
}

std::vector<Lead> Judge::shortlist(const Database& database, std::span<const Target> open,
                                   std::vector<Belief> beliefs) {
  std::vector<Lead> leads;
  for (Belief& belief : beliefs) {
    const auto target = std::ranges::lower_bound(open, belief.match.target, {}, &Target::id);
    if (target == open.end() || target->id != belief.match.target) continue;
    belief.family.clear();
    leads.push_back({std::move(belief), target->key});
  }
  if (leads.empty()) return leads;
  study();
  const Odds odds(corpus_, *model_, open,
                  {entry_settings(database, corpus_.scheme.id), corpus_.scheme.scheme.spelling});
  workers_.for_each(leads.size(), [&](std::size_t i) { odds.assess(leads[i]); });
  credit_ids(leads, corpus_, open);
  sort_leads(leads);
  std::vector<Lead> kept;
  for_each_target(leads, [&](std::span<Lead> rivals) {
    std::ranges::move(rivals.first(std::min(rivals.size(), shortlist_length)),
                      std::back_inserter(kept));
  });
  return kept;
}

std::vector<Belief> Judge::weigh(const Database& database, std::span<const Target> open,
                                 std::vector<Belief> beliefs) {
  std::vector<Lead> leads = shortlist(database, open, std::move(beliefs));
  if (leads.empty()) return {};

  discount_scarcity(leads, corpus_.recovered.size(), open.size());
  credit_families(leads, corpus_, *model_, workers_);
  credit_small_spaces(leads, corpus_.scheme.scheme, open.size());
  sort_leads(leads);
  std::vector<Belief> weighed;
  for_each_target(leads, [&](std::span<Lead> rivals) {
    double all = 1;  // The odds of the names that no search has matched.
    for (const Lead& lead : rivals) all += from_bits(lead.odds);
    for (Lead& lead : rivals) {
      lead.belief.confidence = from_bits(lead.odds) / all;
      lead.belief.status = lead.belief.confidence >= sure ? Status::recovered : Status::candidate;
      lead.belief.reason = reason_for(lead);
    }
  });
  for (Lead& lead : leads) weighed.push_back(std::move(lead.belief));
  return weighed;
}

std::string Judge::reason_for(const Lead& lead) const {
  std::string reason =
      fmt::format("The game's naming prices it at {:.1f} bits, against {:.1f} bits of evidence.",
                  lead.price.cost, lead.evidence);
  const Spelling& spelling = corpus_.scheme.scheme.spelling;
  if (!lead.price.original.empty()) {
    reason += fmt::format(" It is one edit from {}.", spelling.display(lead.price.original));
  } else if (const auto relative = model_->relative_of(corpus_.path_of(lead.name()));
             !relative.empty()) {
    reason += fmt::format(" It starts like {}.", spelling.display(relative));
  }
  return lead.remark.empty() ? reason : reason + ' ' + lead.remark;
}

}  // namespace unhash
