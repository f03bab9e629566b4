#include "search/strategies/shared_heads.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cmath>
#include <set>

#include "dictionary/words.h"
#include "hash/stepper.h"
#include "search/tuning.h"

namespace unhash {
namespace {

constexpr double steps_per_peel = 30;
constexpr double most_peels = 1.6e7;

struct Peeled {
  std::uint64_t head;
  std::uint32_t tail;
  std::uint32_t goal;

  auto operator<=>(const Peeled&) const = default;
};

// The values that occur more than once, and a few that do not, in order.
std::vector<Peeled> repeats_among(const std::vector<std::uint64_t>& heads, std::size_t tails) {
  const int bits = std::bit_width(heads.size()) + 3;
  const auto slot = [&](std::uint64_t head) { return head * 0x9E3779B97F4A7C15 >> (64 - bits); };
  std::vector<bool> once(std::size_t{1} << bits);
  std::vector<bool> twice(once.size());
  for (const std::uint64_t head : heads) {
    if (once[slot(head)]) twice[slot(head)] = true;
    once[slot(head)] = true;
  }
  std::vector<Peeled> repeats;
  for (std::size_t i = 0; i < heads.size(); ++i) {
    if (!twice[slot(heads[i])]) continue;
    repeats.push_back(
        {heads[i], static_cast<std::uint32_t>(i % tails), static_cast<std::uint32_t>(i / tails)});
  }
  std::ranges::sort(repeats);
  return repeats;
}

// Tails that all start with one word repeat a family whose head goes on through that word.
bool differ_at_first_word(std::span<const Peeled> family, const Fragments& tails) {
  const std::string_view first = through_first_word(tails[family.front().tail]);
  return std::ranges::any_of(family, [&](const Peeled& member) {
    return through_first_word(tails[member.tail]) != first;
  });
}

// Where a match may be chance, scoring needs the members that prove the most.
std::set<const Peeled*> most_telling(std::span<const Peeled> family, const Fragments& tails) {
  const std::string_view first = tails[family.front().tail];
  const auto first_that = [&](auto differs) {
    const auto found = std::ranges::find_if(
        family, [&](const Peeled& member) { return differs(tails[member.tail]); });
    return found == family.end() ? &family[1] : &*found;
  };
  return {&family.front(), first_that([&](auto tail) { return differ_from_start(first, tail); }),
          first_that([&](auto tail) { return tail.size() != first.size(); })};
}

}  // namespace

std::vector<Goal> shared_heads(const Scheme& scheme, std::span<const Goal> goals,
                               const Fragments& tails, double steps, const Workers& workers) {
  const auto goal_count = static_cast<double>(goals.size());
  // Where a key has a length, so does each head, and it is kept above the head's hash.
  const KeyPart* length = is_wide(scheme.function) ? nullptr : scheme.layout.length();
  constexpr int length_shift = 56;
  const double gain = length != nullptr ? tuning::second_test_gain : 1;
  // n peels give n² / 2^(bits + 1) chance pairs, which should be few beside the goals.
  const double peels =
      std::min({steps / steps_per_peel, most_peels,
                std::sqrt(std::ldexp(gain * goal_count / 2, scheme.function.bits))});
  const auto tail_count =
      static_cast<std::uint32_t>(std::min<double>(tails.size(), peels / goal_count));
  if (tail_count < 2) return {};
  std::vector<std::string> encoded;
  for (std::uint32_t i = 0; i < tail_count; ++i)
    encoded.push_back(scheme.spelling.encode(tails[i]));
  std::vector<std::uint64_t> heads(goals.size() * tail_count);
  const Stepper stepper(scheme.function);
  workers.for_each(tail_count, [&](std::size_t tail) {
    std::vector<std::uint64_t> hashes;
    hashes.reserve(goals.size());
    for (const Goal& goal : goals) hashes.push_back(goal.value);
    stepper.replace_end(hashes, encoded[tail], "");
    for (std::size_t goal = 0; goal < goals.size(); ++goal) {
      const std::uint64_t head_length =
          length != nullptr ? length->of(goals[goal].target.key) - encoded[tail].size() : 0;
      heads[goal * tail_count + tail] = hashes[goal] | head_length << length_shift;
    }
  });

  const std::vector<Peeled> repeats = repeats_among(heads, tail_count);
  std::vector<std::span<const Peeled>> families;
  for (std::size_t first = 0, last = 0; first < repeats.size(); first = last) {
    while (last < repeats.size() && repeats[last].head == repeats[first].head) ++last;
    const std::span family(&repeats[first], last - first);
    if (family.size() > 1 && differ_at_first_word(family, tails)) families.push_back(family);
  }
  // Families nest. The largest has the shortest head, and finding it leads to the others.
  std::ranges::stable_sort(families, std::greater{}, &std::span<const Peeled>::size);
  std::vector<bool> claimed(goals.size());
  std::vector<Goal> found;
  for (const std::span<const Peeled> family : families) {
    if (std::ranges::all_of(family, [&](const Peeled& member) { return claimed[member.goal]; }))
      continue;
    for (const Peeled& member : family) claimed[member.goal] = true;
    for (const Peeled* member : most_telling(family, tails)) {
      const Goal& goal = goals[member->goal];
      found.push_back({length != nullptr ? member->head & scheme.function.mask() : member->head,
                       goal.target, goal.prefix, std::string(tails[member->tail]) + goal.suffix});
      if (is_wide(scheme.function)) break;
    }
  }
  return found;
}

std::vector<Goal> series_heads(const Scheme& scheme, std::span<const Goal> goals,
                               const Fragments& tails) {
  constexpr std::uint32_t most_tails = 4;
  const Stepper stepper(scheme.function);
  std::vector<std::uint64_t> values;
  for (const Goal& goal : goals) values.push_back(goal.value);
  const boost::unordered_flat_set<std::uint64_t> is_goal(values.begin(), values.end());
  std::vector<Goal> found;
  const auto add_series = [&](std::string_view gap, int width, std::string_view tail) {
    const auto ending = [&](int number) {
      return fmt::format("{}{:0{}}{}", gap, number, width, tail);
    };
    std::vector<std::uint64_t> heads = values;
    stepper.replace_end(heads, scheme.spelling.encode(ending(1)), "");
    std::vector<std::string> others;
    for (const int number : {10, 9, 2}) others.push_back(scheme.spelling.encode(ending(number)));
    for (std::size_t i = 0; i < heads.size(); ++i) {
      const auto exists = [&](const std::string& end) {
        return is_goal.contains(stepper.with_suffix(heads[i], end));
      };
      if (std::ranges::all_of(others, exists))
        found.push_back({heads[i], goals[i].target, goals[i].prefix, ending(1) + goals[i].suffix});
    }
  };
  for (std::uint32_t tail = 0; tail < std::min(tails.size(), most_tails); ++tail) {
    for (const int width : {2, 3}) {
      add_series("_", width, tails[tail]);
      add_series("", width, tails[tail]);
    }
  }
  return found;
}

}  // namespace unhash
