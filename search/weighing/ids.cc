#include "search/weighing/ids.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "dictionary/logarithm.h"
#include "dictionary/stock.h"
#include "dictionary/words.h"

namespace unhash {
namespace {

constexpr float no_odds = -100;

using Ids = std::set<std::string_view>;

// A name cut at an id.
struct Cut {
  std::string_view head;
  std::string_view id;
  std::string_view tail;
};

template <class Use>
void for_each_id(std::string_view path, Use use) {
  for (const Word word : words_of(path)) {
    if (could_be_id(word.in(path))) {
      use(Cut{path.substr(0, word.begin), word.in(path), path.substr(word.end)});
    }
  }
}

// The ids that the game's names have, by the text around them.
class IdCensus {
 public:
  explicit IdCensus(const Corpus& corpus) {
    for (const auto* lessons : {&corpus.given, &corpus.recovered}) {
      for (const Lesson& lesson : *lessons) {
        paths_.push_back(corpus.path_of(lesson.text));
        for_each_id(paths_.back(), [&](Cut cut) { ids_[{cut.head, cut.tail}].insert(cut.id); });
      }
    }
  }

  std::size_t names() const { return paths_.size(); }

  const Ids& ids_at(Cut cut) const {
    static const Ids none;
    const auto found = ids_.find({cut.head, cut.tail});
    return found == ids_.end() ? none : found->second;
  }

  // Whether every name that ends with this tail is this head and an id.
  bool is_lawful(Cut cut) const {
    const Ids& ids = ids_at(cut);
    return std::ranges::all_of(paths_, [&](std::string_view path) {
      if (!path.ends_with(cut.tail)) return true;
      path.remove_suffix(cut.tail.size());
      return path.starts_with(cut.head) && ids.contains(path.substr(cut.head.size()));
    });
  }

 private:
  std::vector<std::string_view> paths_;
  std::map<std::pair<std::string_view, std::string_view>, Ids> ids_;
};

struct Member {
  Lead* lead;
  Cut cut;
};

// The odds that two members' tails did not leave the same head by chance.
float odds_of_pair(const Member& a, const Member& b, const IdCensus& census, float chance_bits) {
  const Ids& with_b = census.ids_at(b.cut);
  const auto with_both = std::ranges::count_if(
      census.ids_at(a.cut), [&](std::string_view id) { return with_b.contains(id); });
  if (with_both == 0) return no_odds;
  return a.lead->evidence + chance_bits - 4 * static_cast<float>(a.cut.id.size()) +
         log_bits(static_cast<double>(with_both) / static_cast<double>(census.names()));
}

// The odds that the first member's tail is right. Text that all the tails share could be anything,
// with the id making up the difference. So one must part ways at once, to prove where the id ends,
// and one must have another length, to prove the rest.
float odds_of_tail(std::span<const Member> family, const IdCensus& census, float chance_bits) {
  float by_start = no_odds;
  float by_length = no_odds;
  const Member& first = family.front();
  for (const Member& other : family.subspan(1)) {
    const float odds = odds_of_pair(first, other, census, chance_bits);
    if (part_at_once(first.cut.tail, other.cut.tail)) by_start = std::max(by_start, odds);
    if (first.cut.tail.size() != other.cut.tail.size()) by_length = std::max(by_length, odds);
  }
  return std::min(by_start, by_length);
}

// How many ids give the target's key in this place, by meeting in the middle.
std::size_t ids_that_fit(const Member& member, const Scheme& scheme) {
  const std::string head(member.cut.head);
  const std::uint64_t before = scheme.hash(head);
  const std::uint64_t after = scheme.hash(head + std::string(member.cut.id));
  const Tally& halves = half_ids();
  std::vector<std::pair<std::uint64_t, std::string_view>> firsts;
  std::vector<std::pair<std::uint64_t, std::string_view>> seconds;
  for (std::uint32_t i = 0; i < halves.size(); ++i) {
    const std::string bytes = scheme.spelling.encode(halves.text(i));
    firsts.emplace_back(append_suffix(scheme.function, before, bytes), halves.text(i));
    seconds.emplace_back(peel_suffix(scheme.function, after, bytes), halves.text(i));
  }
  const auto hash = &decltype(firsts)::value_type::first;
  std::ranges::sort(firsts, {}, hash);
  std::set<std::string> names;
  for (const auto& [middle, second] : seconds) {
    for (const auto& first : std::ranges::equal_range(firsts, middle, {}, hash)) {
      std::string name = member.lead->name();
      name.replace(head.size(), member.cut.id.size(), std::string(first.second).append(second));
      if (scheme.folded_key(name) == member.lead->key) names.insert(std::move(name));
    }
  }
  return names.size();
}

}  // namespace

void credit_ids(std::span<Lead> leads, const Corpus& corpus, std::size_t open_targets) {
  const Scheme& scheme = corpus.scheme.scheme;
  if (is_wide(scheme.function) || !runs_backwards(scheme.function)) return;
  std::map<std::pair<std::string_view, std::string_view>, std::vector<Member>> families;
  for (Lead& lead : leads) {
    for_each_id(corpus.path_of(lead.name()), [&](Cut cut) {
      families[{cut.head, cut.id}].push_back({&lead, cut});
    });
  }
  std::erase_if(families, [](const auto& family) { return family.second.size() < 2; });
  if (families.empty()) return;
  const IdCensus census(corpus);
  const float chance_bits = scheme.function.bits - log_bits(static_cast<double>(open_targets));
  for (auto& [start, family] : families) {
    std::ranges::sort(family, std::greater{}, [&](const Member& member) {
      return std::pair(census.ids_at(member.cut).size(), member.cut.tail);
    });
    const Member& first = family.front();
    const float proof = odds_of_tail(family, census, chance_bits);
    if (proof < 0 || !census.is_lawful(first.cut)) continue;
    // Jeffreys' rule of succession: a place that a program fills either always holds an id or need
    // not, so after n ids the chance of anything else falls with n squared.
    const auto n = static_cast<double>(census.ids_at(first.cut).size());
    const std::size_t fits = ids_that_fit(first, scheme);
    const float odds =
        -log_bits(static_cast<double>(fits) - 1 + 1 / (n * (n + 3) + 1) + from_bits(-proof));
    for (const Member& member : family) {
      // It is true if the id is, and it is not a stray in the family.
      const float raised = either_cost(odds, odds_of_pair(first, member, census, chance_bits));
      if (raised <= member.lead->odds) continue;
      member.lead->odds = raised;
      member.lead->belief.family = first.cut.id;
      member.lead->remark =
          fmt::format("Other targets prove the text around its id, and {} of all possible ids {}.",
                      fits, fits == 1 ? "fits" : "fit");
    }
  }
}

}  // namespace unhash
