#include "dictionary/guesses.h"

#include <Random123/philox.h>

#include <algorithm>
#include <ranges>

#include "dictionary/suffix_index.h"
#include "dictionary/tally.h"

namespace unhash {
namespace {

class Draws {
 public:
  // Each name has its own run of the counter, so that they can be drawn in any order.
  Draws(std::uint64_t seed, std::uint64_t stream, std::uint64_t name)
      : key_{{seed}}, counter_{{name << 32, stream}} {}

  // Values that would favour the low results are drawn again.
  std::size_t below(std::size_t bound) {
    for (;;) {
      ++counter_[0];
      const std::uint64_t value = r123::Philox2x64{}(counter_, key_)[0];
      if (value >= -std::uint64_t{bound} % bound) return value % bound;
    }
  }

 private:
  r123::Philox2x64::key_type key_;
  r123::Philox2x64::ctr_type counter_;
};

// Any of the places that start with `context`, of which `rank` is one.
std::size_t jump(const SuffixIndex& index, std::size_t rank, std::string_view context,
                 Draws& draws) {
  const auto matches = [&](std::size_t other) { return index[other].rest().starts_with(context); };
  const auto before = std::views::iota(std::size_t{0}, rank);
  const auto after = std::views::iota(rank, index.size());
  const std::size_t first =
      std::ranges::partition_point(before, std::not_fn(matches)) - before.begin();
  const std::size_t last = rank + (std::ranges::partition_point(after, matches) - after.begin());
  return first + draws.below(last - first);
}

std::string draw_name(const SuffixIndex& index, std::size_t name, Draws& draws) {
  constexpr std::size_t jumps_per_name = 3;
  constexpr std::size_t longest = 400;
  std::string text;
  const std::size_t length = index.words_in(name).size();
  for (std::size_t word = 0; word < index.words_in(name).size() && text.size() < longest; ++word) {
    const SuffixIndex::Place place = index[index.rank_of(name, word)];
    const std::size_t begin = place.words[word].begin;
    const bool last = word + 1 == place.words.size();
    const std::size_t end = last ? place.name.size() : place.words[word + 1].begin;
    text += text.empty() ? place.name.substr(0, end) : place.name.substr(begin, end - begin);
    if (last || draws.below(length + 1) >= jumps_per_name) continue;
    const std::size_t back = std::min(word, draws.below(2));
    const std::size_t from = place.words[word - back].begin;
    const std::size_t rank =
        jump(index, index.rank_of(name, word - back), place.name.substr(from, end - from), draws);
    name = index.name_at(rank);
    word = index[rank].word + back;
  }
  return text;
}

}  // namespace

Guesses draw_guesses(std::span<const std::string> names, std::span<const std::string> favourites,
                     std::size_t count, std::uint64_t seed, std::uint64_t stream, SortDevice device,
                     const Workers& workers) {
  std::vector<std::string> all(favourites.begin(), favourites.end());
  all.insert(all.end(), names.begin(), names.end());
  if (all.empty()) return {};
  const SuffixIndex index(all, device);
  std::vector<std::string> drawn(count);
  workers.for_each(count, [&](std::size_t i) {
    Draws draws(seed, stream, i);
    const std::size_t among = i % 2 == 0 && !favourites.empty() ? favourites.size() : all.size();
    drawn[i] = draw_name(index, draws.below(among), draws);
  });
  Guesses guesses;
  workers.for_each(2, [&](std::size_t side) {
    Tally tally;
    for (const std::string_view name : drawn) {
      for (const Word word : words_of(name)) {
        tally.add(side == 0 ? name.substr(0, word.begin) : name.substr(word.begin));
      }
    }
    (side == 0 ? guesses.heads : guesses.rests) = rank(tally);
  });
  return guesses;
}

}  // namespace unhash
