#include "scoring/features/siblings.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "dictionary/logarithm.h"
#include "scoring/features/inheritance.h"
#include "scoring/sibling_keys.h"
#include "scoring/tuning.h"

namespace unhash {
namespace {

constexpr std::size_t most_matches = 3;  // So many of one set are looked at closely.
constexpr float unlimited = 100;

// The odds against any of several ways of being wrong, each given as odds against it.
float all_fail(float a, float b) {
  return either_cost(a, b);
}

// The part of a name in which a sibling differs from it.
Word difference(std::string_view name, std::string_view sibling) {
  const std::size_t begin = shared_prefix(name, sibling);
  return {static_cast<std::uint32_t>(begin),
          static_cast<std::uint32_t>(name.size() -
                                     shared_suffix(name.substr(begin), sibling.substr(begin)))};
}

}  // namespace

// What some matches of siblings are worth.
struct SiblingOdds::Gain {
  const SiblingTest* test = nullptr;
  std::vector<const SiblingMatch*> matches;
  std::vector<float> rates;  // For each, the share of its set that matched.
  Word span;                 // Where they differ from the candidate.
  // Odds against their having matched by chance, or being true without the candidate.
  float unrelated = 0;
  float bits = 0;
};

SiblingOdds::SiblingOdds(const TrainingSet& training, const OpenTargets& open)
    : training_(training), index_(training.index()), open_(open), sets_(index_) {
  constexpr std::size_t most_tried = 1 << 15;
  for_each_sampled(open_.hashes(), most_tried,
                   [&](std::uint64_t hash) { sample_.push_back(hash); });
}

std::vector<SiblingTest> SiblingOdds::test(const ScoredCandidate& candidate) const {
  const std::string_view path = training_.path_of(candidate.name());
  const bool by_folder = open_.scheme().layout.hashes_folder();
  const bool by_group =
      !candidate.key_test.in_new_directory && candidate.bits_of(Inheritance::length_term) == 0;
  const SiblingKeys key_of(open_, candidate, path);
  std::vector<SiblingTest> tests;
  boost::unordered_flat_set<std::uint64_t> seen;
  for (SiblingSet& set : sets_.of(path)) {
    SiblingTest test{set.kind};
    seen = {fingerprint_of(path)};
    for (std::uint32_t i = 0; i < set.names.size(); ++i) {
      const std::string_view sibling = set.names[i];
      // Where the folder has a hash of its own, a sibling must change whichever is in doubt.
      const bool same_test = by_folder && (directory_of(sibling) == directory_of(path)) ==
                                              candidate.key_test.in_new_directory;
      if (!seen.insert(fingerprint_of(sibling)).second || same_test) continue;
      ++test.tried;
      if (const auto id = index_.find(sibling)) {
        ++test.trusted;
        test.trusted_weight += training_.is_given(*id) ? tuning::given_hidden : 1;
        continue;
      }
      const Key key = key_of(sibling);
      test.chance += by_group ? open_.chance(key) : open_.chance();
      if (const Target* target = open_.with_key(key); target != nullptr && key != candidate.key)
        test.matches.push_back({std::string(sibling).append(key_of.ending()), *target});
    }
    if (test.matches.empty() && test.trusted == 0) continue;
    test.family = open_.scheme().spelling.display(set.family);
    tests.push_back(std::move(test));
  }
  return tests;
}

SiblingOdds::Gain SiblingOdds::gain_of(const ScoredCandidate& candidate, SiblingTest& test) const {
  const std::string_view name = candidate.name();
  // Those that differ most, and earliest, prove most.
  std::ranges::stable_sort(test.matches, {}, [&](const SiblingMatch& match) {
    return std::tuple(differ_slightly(name, match.name), match.name.size() == name.size(),
                      shared_prefix(name, match.name));
  });
  const double untrusted = static_cast<double>(test.tried - test.trusted);
  const auto rate = static_cast<float>(static_cast<double>(test.matches.size()) / (untrusted + 1));
  Gain gain{&test, {}, {}, {~0U, 0}};
  float likeliest = -unlimited;
  float by_chance = log_bits(tuning::one_sibling_matches);
  std::size_t independent = 0;
  for (const SiblingMatch& match : test.matches) {
    likeliest = std::max(likeliest, match.prior);
    const auto inherits = [&](const SiblingMatch& earlier) {
      return differ_slightly(earlier.name, match.name);
    };
    if (std::ranges::none_of(std::span<const SiblingMatch>(test.matches.data(), &match),
                             inherits)) {
      ++independent;
      by_chance +=
          log_bits(static_cast<double>(independent) / test.chance) - (independent > 1 ? 1.0F : 0);
    }
    if (gain.matches.size() == most_matches) continue;
    gain.matches.push_back(&match);
    gain.rates.push_back(rate);
    const Word span = difference(name, match.name);
    gain.span = {std::min(gain.span.begin, span.begin), std::max(gain.span.end, span.end)};
  }
  gain.unrelated = all_fail(by_chance, log_bits(rate * untrusted / test.chance) - likeliest);
  gain.bits = all_fail(gain.unrelated, proved_bits(candidate, gain.matches));
  return gain;
}

// If the candidate is false and its siblings inherited their matches, some true name ends as it
// does. So the siblings prove that ending, and it is credited with what it would cost after any
// other head.
float SiblingOdds::proved_bits(const ScoredCandidate& candidate,
                               std::span<const SiblingMatch* const> matches) const {
  const std::string_view path = training_.path_of(candidate.name());
  const bool linear = open_.scheme().function.algorithm->linear;
  std::vector<bool> proved(path.size() + 1);
  std::size_t first = path.size();
  std::size_t shared_tail = 0;  // The start of a tail that is tested apart from the head.
  float bits = 0;
  for (const SiblingMatch* match : matches) {
    const std::string_view other = training_.path_of(match->name);
    auto [begin, end] = difference(path, other);
    const bool resized = other.size() != path.size();
    // After another head the same hashes would spell other digits, or another first character.
    if (differ_slightly(path, other)) {
      bits = std::clamp(candidate.odds_limit - candidate.odds, 0.0F, tuning::digit_credit);
      begin = std::max(end, begin + 1);
    } else if (begin < std::min(path.size(), other.size()) && is_digit(path[begin]) &&
               is_digit(other[begin])) {
      ++begin;
    }
    if (linear && resized) shared_tail = std::max<std::size_t>(shared_tail, std::max(end, 1U));
    // Under a linear hash, text that two names have at the same distance from their ends is no
    // test.
    std::fill(proved.begin() + std::min<std::size_t>(begin, path.size()),
              linear && !resized ? proved.begin() + std::max(begin, end) : proved.end(), true);
    first = std::min<std::size_t>(first, begin);
  }
  const std::vector<float> after_any = training_.model().ending_costs(path, first);
  const std::vector<float>& prefix_costs = candidate.price.prefix_costs;
  float generic = 0;
  float here = 0;
  for (std::size_t at = first; at <= path.size(); ++at) {
    if (!proved[at]) continue;
    generic += after_any[at - first];
    here += prefix_costs[at + 1] - prefix_costs[at];
  }
  // Where the key gave the directory away, every rival head lies in it too, so an ending gets no
  // credit for suiting that directory.
  bits += std::fmin(std::fmax(generic - candidate.key_test.deduced, std::fmin(generic, here)),
                    candidate.price.cost);
  // Past the doubt of the name that it may inherit from, only an ending that suits this head
  // counts.
  bits = std::fmin(bits, std::fmax(candidate.odds_limit - candidate.odds, 0.0F) +
                             std::fmax(generic - here, 0.0F));
  if (shared_tail == 0) return bits;
  // Under a linear hash a false tail collides after heads of any length, so it must be likely
  // alone.
  const std::vector<float> tail_costs = training_.model().ending_costs(path, shared_tail);
  const float tail_cost = std::fmin(std::accumulate(tail_costs.begin(), tail_costs.end(), 0.0F),
                                    prefix_costs.back() - prefix_costs[shared_tail]);
  constexpr float length_bits = 3;
  return all_fail(bits,
                  open_.scheme().function.tested_bits() + length_bits - tail_cost - candidate.odds);
}

// A false name matches an open target at random, so this counts the other open targets at which the
// same siblings would have matched. In a dense grid that is most of them, and siblings prove
// little.
float SiblingOdds::rarity_bits(const ScoredCandidate& candidate, const Gain& gain) const {
  if (!open_.stepper()) return unlimited;
  const Spelling& spelling = open_.scheme().spelling;
  const std::string bytes = spelling.encode(training_.path_of(candidate.name()));
  const std::span<const std::uint64_t> group = open_.hashes_in_group(candidate.key);
  const bool by_group = !candidate.key_test.in_new_directory && group.size() < sample_.size();
  const std::span<const std::uint64_t> sample = by_group ? group : sample_;
  const double own =
      by_group ? 1
               : static_cast<double>(sample_.size()) / static_cast<double>(open_.hashes().size());
  std::vector<std::uint64_t> alike;
  float bits = log_bits(static_cast<double>(sample.size()));
  float best = 0;
  for (std::size_t i = 0; i < gain.matches.size(); ++i) {
    const std::string other = spelling.encode(training_.path_of(gain.matches[i]->name));
    const std::size_t same = shared_prefix(bytes, other);
    const std::string_view old_end = std::string_view(bytes).substr(same);
    const std::string_view new_end = std::string_view(other).substr(same);
    const auto survivors = [&](std::span<const std::uint64_t> hashes) {
      std::vector<std::uint64_t> changed(hashes.begin(), hashes.end());
      open_.stepper()->replace_end(changed, old_end, new_end);
      std::vector<std::uint64_t> kept;
      for (std::size_t place = 0; place < changed.size(); ++place) {
        if (open_.has_hash(changed[place])) kept.push_back(hashes[place]);
      }
      return kept;
    };
    // What a change does to two hashes identifies it in the cache, however it is spelled.
    std::array<std::uint64_t, 2> change = {sample_.front(), sample_.back()};
    open_.stepper()->replace_end(change, old_end, new_end);
    if (by_group) change[0] ^= ~open_.group_of(candidate.key) << 32;
    alike = i > 0 ? survivors(alike)
                  : survivors_.get(change[0] * 0x9E3779B97F4A7C15 + change[1],
                                   [&] { return survivors(sample); });
    bits += log_bits(gain.rates[i]);
    const double others = static_cast<double>(alike.size()) - own;
    if (others <= 0) return unlimited;
    best = std::max(best, bits - log_bits(others));
  }
  return best;
}

Term SiblingOdds::weigh(const ScoredCandidate& candidate, std::vector<SiblingTest> tests) const {
  if (tests.empty()) return {};
  const auto term = [&](float bits, const SiblingTest& test) -> Term {
    return {"Its siblings", bits,
            describe_fit(test.kind, test.family, test.matches.size() + test.trusted + 1,
                         test.tried + 1, (test.tried + 1) * open_.chance(candidate.key)),
            test.family};
  };
  const auto share_matched = [](const SiblingTest& test) {
    return (test.trusted_weight + test.matches.size()) / (test.tried + 4.0);
  };
  std::vector<Gain> gains;
  for (SiblingTest& test : tests) {
    if (!test.matches.empty() && candidate.odds < tuning::beyond_doubt)
      gains.push_back(gain_of(candidate, test));
  }
  std::ranges::stable_sort(gains, std::greater{}, &Gain::bits);
  float bits = 0;
  if (!gains.empty()) {
    // Two sets that change different parts of the name add up.
    Gain both = gains.front();
    const auto is_apart = [&](const Gain& other) {
      return other.unrelated > 0 &&
             (other.span.end <= both.span.begin || other.span.begin >= both.span.end);
    };
    if (const auto second = std::find_if(gains.begin() + 1, gains.end(), is_apart);
        second != gains.end()) {
      both.matches.insert(both.matches.end(), second->matches.begin(), second->matches.end());
      both.rates.insert(both.rates.end(), second->rates.begin(), second->rates.end());
      // Either may be inherited while the other is chance.
      const float one_by_chance =
          all_fail(std::max(both.bits, 0.0F) + second->unrelated,
                   std::max(both.unrelated, 0.0F) + std::max(second->bits, 0.0F));
      both.bits =
          std::max(both.bits, all_fail(one_by_chance, proved_bits(candidate, both.matches)));
    }
    bits = both.bits + tuning::gain_offset;
    if (bits > 0 && candidate.odds + bits > tuning::rarity_from)
      bits = all_fail(both.bits, rarity_bits(candidate, both)) + tuning::gain_offset;
  }
  // A name that gains nothing still gets the family that it fits best.
  return bits > 0 ? term(bits, *gains.front().test)
                  : term(0, std::ranges::max(tests, {}, share_matched));
}

}  // namespace unhash
