#include "scoring/features/ids.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "dictionary/logarithm.h"
#include "dictionary/prior.h"
#include "dictionary/words.h"
#include "hash/deduction.h"

namespace unhash {
namespace {

constexpr float no_odds = -100;

struct FamilyMember {
  const ScoredCandidate* candidate;
  Term* term;
  IdCut cut;
};

bool can_eliminate(const OpenTargets& open) {
  return !is_wide(open.scheme().function) && open.stepper() &&
         open.scheme().layout.find(Covers::folder) == nullptr;
}

// The ids of the given names, by the text around them. Ids won by elimination vouch for nothing.
class KnownIds {
 public:
  explicit KnownIds(const TrainingSet& training) : training_(training) {
    for (const TrainingName& name : training.given()) {
      for_each_id(training.path_of(name.text), [&](IdCut cut) {
        if (!is_number(cut.id)) ids_[place_of(cut)].insert(cut.id);
      });
    }
  }

  // Those of the same length, between the same head and tail.
  const std::set<std::string_view>& ids_like(IdCut cut) const {
    static const std::set<std::string_view> none;
    const auto found = ids_.find(place_of(cut));
    return found == ids_.end() ? none : found->second;
  }

  // Of all given names, the share that have an id in one place that is also seen in the other.
  double share_with_both(IdCut a, IdCut b) const {
    const auto both = std::ranges::count_if(
        ids_like(a), [&](std::string_view id) { return ids_like(b).contains(id); });
    return static_cast<double>(both) / static_cast<double>(training_.given().size() + 1);
  }

  // Whether every name that ends with this tail is this head and an id.
  bool always_has_id(IdCut cut) const {
    const auto obeys = [&](const TrainingName& name) {
      std::string_view path = training_.path_of(name.text);
      if (!path.ends_with(cut.tail)) return true;
      path.remove_suffix(cut.tail.size());
      return path.starts_with(cut.head) && could_be_id(path.substr(cut.head.size()));
    };
    return std::ranges::all_of(training_.given(), obeys) &&
           std::ranges::all_of(training_.recovered(), obeys);
  }

 private:
  using IdSlot = std::tuple<std::string_view, std::size_t, std::string_view>;
  static IdSlot place_of(IdCut cut) { return {cut.head, cut.id.size(), cut.tail}; }

  const TrainingSet& training_;
  std::map<IdSlot, std::set<std::string_view>> ids_;
};

class Elimination {
 public:
  Elimination(const TrainingSet& training, const OpenTargets& open)
      : scheme_(open.scheme()), known_(training), open_(open) {}

  void credit(std::vector<FamilyMember>& family) {
    std::ranges::sort(family, std::greater{}, [&](const FamilyMember& member) {
      return std::pair(known_.ids_like(member.cut).size(), member.cut.tail);
    });
    const FamilyMember& first = family.front();
    // Text that all the tails share could be anything, with the id making up the difference. So one
    // must part ways at once, to prove where the id ends, and one must have another length, to
    // prove the rest.
    const Proof start = best_proof(family, differ_from_start);
    const Proof length = best_proof(family, [](auto a, auto b) { return a.size() != b.size(); });
    const float proof = std::min(start.odds, length.odds);
    if (proof < 0 || !holds_only_ids(first.cut, start.tail, length.tail)) return;
    // Jeffreys' rule of succession: a place that a program fills either always holds an id or need
    // not, so after n ids the chance of anything else falls with n squared.
    const auto n = static_cast<double>(known_.ids_like(first.cut).size());
    const double rivals = count_rivals(first);
    const float odds = -log_bits(rivals + 1 / (n * (n + 3) + 1) + from_bits(-proof));
    for (const FamilyMember& member : family) {
      // It is true if the id is, and it is not a stray in the family.
      const float gain = either_cost(odds, odds_of_pair(first, member)) - member.candidate->odds;
      if (gain <= member.term->bits) continue;
      *member.term = {
          id_term, gain,
          fmt::format("Other targets prove the text around it. Other ids that fit there: {}",
                      rivals),
          std::string(first.cut.id)};
    }
  }

 private:
  struct Proof {
    std::string_view tail;
    float odds = no_odds;
  };

  // The odds that two members' tails did not leave the same head by chance.
  float odds_of_pair(const FamilyMember& a, const FamilyMember& b) const {
    const double share = known_.share_with_both(a.cut, b.cut);
    if (share == 0) return no_odds;
    return a.candidate->key_test.bits - 4 * static_cast<float>(a.cut.id.size()) +
           scheme_.function.bits + log_bits(share / static_cast<double>(open_.hashes().size()));
  }

  template <class Differ>
  Proof best_proof(std::span<const FamilyMember> family, Differ differ) const {
    Proof best;
    for (const FamilyMember& other : family) {
      if (!differ(family.front().cut.tail, other.cut.tail)) continue;
      const float odds = odds_of_pair(family.front(), other);
      if (odds > best.odds) best = {other.cut.tail, odds};
    }
    return best;
  }

  // An unseen head before the same tails would pass for an id, and so would all its like. But more
  // than a third of those leave a hash that no id gives, and one is enough to tell.
  bool holds_only_ids(IdCut cut, std::string_view second_tail, std::string_view third_tail) {
    const auto [verdict, is_new] =
        verdicts_.try_emplace({cut.head, cut.tail, second_tail, third_tail});
    if (!is_new || !known_.always_has_id(cut)) return verdict->second;
    constexpr int most_checked = 24;
    const Spelling& spelling = scheme_.spelling;
    int checked = 0;
    for (const std::uint64_t hash : open_.hashes()) {
      const std::uint64_t head = open_.stepper()->without_suffix(hash, spelling.encode(cut.tail));
      const auto is_open = [&](std::string_view tail) {
        return open_.has_hash(open_.stepper()->with_suffix(head, spelling.encode(tail)));
      };
      if (!is_open(second_tail) || !is_open(third_tail)) continue;
      if (ids_between(cut.head, head).empty()) return false;
      if (++checked == most_checked) break;
    }
    return verdict->second = true;
  }

  int count_rivals(const FamilyMember& member) {
    const auto [head, id, tail] = member.cut;
    int rivals = 0;
    for (const std::string& other : ids_between(head, scheme_.hash(std::string(head).append(id)))) {
      std::string name = member.candidate->name();
      name.replace(head.size(), id.size(), other);
      if (other != id && scheme_.folded_key(name) == member.candidate->key) ++rivals;
    }
    return rivals;
  }

  // Every id that gives this hash after the head, by meeting in the middle. Families come sorted by
  // head, so only the last head's first halves are kept.
  std::set<std::string> ids_between(std::string_view head, std::uint64_t hash) {
    const Tally& halves = half_ids();
    const auto encoded = [&](std::uint32_t i) { return scheme_.spelling.encode(halves.text(i)); };
    if (firsts_.empty() || head != head_of_firsts_) {
      const std::uint64_t before = scheme_.hash(head_of_firsts_ = head);
      firsts_.clear();
      for (std::uint32_t i = 0; i < halves.size(); ++i)
        firsts_.emplace_back(open_.stepper()->with_suffix(before, encoded(i)), i);
      std::ranges::sort(firsts_);
    }
    std::set<std::string> ids;
    for (std::uint32_t second = 0; second < halves.size(); ++second) {
      const std::uint64_t middle = open_.stepper()->without_suffix(hash, encoded(second));
      for (const Half& first : std::ranges::equal_range(firsts_, middle, {}, &Half::first))
        ids.insert(std::string(halves.text(first.second)).append(halves.text(second)));
    }
    return ids;
  }

  using Half = std::pair<std::uint64_t, std::uint32_t>;  // The hash up to its end, and its number.
  const Scheme& scheme_;
  KnownIds known_;
  const OpenTargets& open_;
  std::map<std::array<std::string_view, 4>, bool> verdicts_;
  std::string_view head_of_firsts_;
  std::vector<Half> firsts_;
};

}  // namespace

std::vector<Term> id_terms(std::span<const ScoredCandidate> candidates, const TrainingSet& training,
                           const OpenTargets& open) {
  std::vector<Term> terms(candidates.size());
  std::map<std::pair<std::string_view, std::string_view>, std::vector<FamilyMember>> families;
  for (std::size_t i = 0; i < candidates.size() && can_eliminate(open); ++i) {
    for_each_id(training.path_of(candidates[i].name()), [&](IdCut cut) {
      families[{cut.head, cut.id}].push_back({&candidates[i], &terms[i], cut});
    });
  }
  std::erase_if(families, [](const auto& family) { return family.second.size() < 2; });
  if (families.empty()) return terms;
  Elimination elimination(training, open);
  for (auto& [start, family] : families) elimination.credit(family);
  return terms;
}

bool has_new_id(std::string_view name, const TrainingSet& training, const OpenTargets& open) {
  bool found = false;
  if (can_eliminate(open))
    for_each_id(name,
                [&](IdCut cut) { found = found || training.index().with_word(cut.id).empty(); });
  return found;
}

}  // namespace unhash
