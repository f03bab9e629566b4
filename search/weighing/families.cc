#include "search/weighing/families.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "dictionary/logarithm.h"
#include "dictionary/words.h"

namespace unhash {
namespace {

// Below this a lead is not worth pricing again with its relatives.
constexpr float longest_odds = -14;
// A lead joins a family if it has these odds once the other members are supposed true.
constexpr float member_odds = 3;
// Only so many leads of a group are tried, the likeliest first.
constexpr std::size_t most_tried = 12;

using Group = std::vector<Lead*>;

struct Family {
  Group members;
  std::vector<float> odds;           // Of each member, were the ones before it true.
  std::vector<float> founder_costs;  // The first member's prefix costs, were the others true.
};

// With these, two fragments of one length that collide do so wherever they stand.
bool is_linear(const HashFunction& function) {
  return function.algorithm == Algorithm::polynomial || function.algorithm == Algorithm::crc ||
         function.algorithm == Algorithm::mix_crc || function.algorithm == Algorithm::mix_classic;
}

// Calls `use` with each fragment of a name that would be new to the game: its first new head, and
// any new word or new pair of words.
template <class Use>
void for_each_novelty(std::string_view name, const NameModel& model, Use use) {
  bool new_head = false;
  Word previous;
  for (const Word word : words_of(name)) {
    if (!new_head && !model.knows_head(name.substr(0, word.end))) {
      new_head = true;
      use(name.substr(0, word.end));
    }
    const std::string_view pair = name.substr(previous.begin, word.end - previous.begin);
    if (!model.knows_pair(pair)) use(pair);
    if (!model.knows_word(word.in(name))) use(word.in(name));
    previous = word;
  }
}

Family gather(const Group& group, const Corpus& corpus, const NameModel& model) {
  Family family{{group.front()}, {group.front()->odds}};
  Counts supposed;
  NameModel::suppose(supposed, corpus.path_of(group.front()->name()));
  for (Lead* lead : group) {
    if (std::ranges::count(family.members, lead->target(), &Lead::target) > 0) continue;
    const std::string_view path = corpus.path_of(lead->name());
    const float odds = lead->evidence - model.price(path, lead->evidence, &supposed).cost;
    if (odds < member_odds) continue;
    family.members.push_back(lead);
    family.odds.push_back(odds);
    NameModel::suppose(supposed, path);
  }
  if (family.members.size() < 2) return family;
  Counts others;
  for (const Lead* member : std::span(family.members).subspan(1)) {
    NameModel::suppose(others, corpus.path_of(member->name()));
  }
  const Lead& founder = *group.front();
  family.founder_costs =
      model.price(corpus.path_of(founder.name()), founder.evidence, &others).prefix_costs;
  return family;
}

// A collision is inherited: if a wrong head hashes like the right one, it matches before every
// tail. So what the members have in common has passed one test, however many they are, and must be
// likely enough on that alone.
float odds_as_one_test(const Family& family, const Group& members, std::string_view fragment,
                       const Corpus& corpus) {
  const Lead& founder = *members.front();
  const std::string_view path = corpus.path_of(founder.name());
  std::size_t head = path.size();
  std::size_t tail = path.size();
  for (const Lead* member : members) {
    head = std::min(head, shared_prefix(path, corpus.path_of(member->name())));
    tail = std::min(tail, shared_suffix(path, corpus.path_of(member->name())));
  }
  const std::size_t begin = path.find(fragment);
  const std::size_t end = begin + fragment.size();
  const bool linear = is_linear(corpus.scheme.scheme.function);
  // Other hashes meet the fragment in a different state after each different head.
  if (!linear && end > head) return std::numeric_limits<float>::infinity();
  const auto cost_of_own_part = [&](const std::vector<float>& costs) {
    float cost = 0;
    for (std::size_t at = head; at <= path.size(); ++at) {
      const bool common = (at >= begin && at < end) || (tail > 0 && at + tail >= path.size());
      if (!(linear && common)) cost += costs[at + 1] - costs[at];
    }
    return cost;
  };
  // A surprise that all the members share, such as a digit in that place, is not the founder's own.
  const std::vector<float>& costs = founder.price.prefix_costs;
  const float own = std::fmin(cost_of_own_part(costs), cost_of_own_part(family.founder_costs));
  // It is also at least as likely as all the members put together.
  double together = 0;
  for (const Lead* member : members) together += from_bits(member->odds);
  return std::fmax(founder.evidence - (costs.back() - own), log_bits(together));
}

// Whether, if `a` matched one target by chance, `b` could be expected to match that target's
// sibling.
bool inherits(std::string_view a, std::string_view b, std::string_view fragment,
              const Corpus& corpus) {
  constexpr std::size_t slight_difference = 4;
  const std::size_t head = shared_prefix(a, b);
  if (head >= a.find(fragment) + fragment.size()) return true;
  return is_linear(corpus.scheme.scheme.function) && a.size() == b.size() &&
         head + shared_suffix(a, b) + slight_difference >= a.size();
}

float joint_odds(const Family& family, std::string_view fragment, const Corpus& corpus) {
  // The model is least trustworthy on what it has only supposed, so each member pays a margin.
  constexpr float margin = 2;
  Group heirs = {family.members.front()};
  float heirs_odds = family.odds.front();
  float independent_odds = 0;
  for (std::size_t m = 1; m < family.members.size(); ++m) {
    const auto passes_on = [&](const Lead* elder) {
      return inherits(corpus.path_of(elder->name()), corpus.path_of(family.members[m]->name()),
                      fragment, corpus);
    };
    if (passes_on(heirs.front())) {
      heirs.push_back(family.members[m]);
      heirs_odds += family.odds[m] - margin;
    } else if (std::ranges::none_of(std::span(family.members).first(m), passes_on)) {
      independent_odds += family.odds[m] - margin;
    }
  }
  return std::min(
      std::min(heirs_odds, odds_as_one_test(family, heirs, fragment, corpus)) + independent_odds,
      odds_as_one_test(family, family.members, fragment, corpus));
}

}  // namespace

void credit_families(std::span<Lead> leads, const Corpus& corpus, const NameModel& model,
                     const Workers& workers) {
  std::map<std::string_view, Group> by_fragment;
  for (Lead& lead : leads) {
    if (lead.odds < longest_odds) continue;
    for_each_novelty(corpus.path_of(lead.name()), model, [&](std::string_view fragment) {
      Group& group = by_fragment[fragment];
      if (group.empty() || group.back() != &lead) group.push_back(&lead);
    });
  }
  std::vector<std::pair<std::string_view, Group>> groups;
  for (auto& [fragment, group] : by_fragment) {
    if (group.size() < 2) continue;
    std::ranges::stable_sort(group, std::greater{}, &Lead::odds);
    group.resize(std::min(group.size(), most_tried));
    groups.emplace_back(fragment, std::move(group));
  }
  std::vector<Family> families(groups.size());
  std::vector<float> odds(groups.size());
  workers.for_each(groups.size(), [&](std::size_t i) {
    families[i] = gather(groups[i].second, corpus, model);
    if (families[i].members.size() > 1) odds[i] = joint_odds(families[i], groups[i].first, corpus);
  });
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const Family& family = families[i];
    if (family.members.size() < 2) continue;
    for (std::size_t m = 0; m < family.members.size(); ++m) {
      Lead& member = *family.members[m];
      // It is true if the family is, and it is not a stray within it.
      const float raised = m == 0 ? odds[i] : either_cost(odds[i], family.odds[m]);
      if (raised > 0 && member.belief.family.empty()) member.belief.family = groups[i].first;
      if (raised <= member.odds) continue;
      member.odds = raised;
      member.belief.family = groups[i].first;
    }
  }
}

}  // namespace unhash
