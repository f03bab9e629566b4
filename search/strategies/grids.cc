#include "search/strategies/grids.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <map>

#include "base/cache.h"
#include "base/text.h"
#include "dictionary/grids.h"
#include "dictionary/tables.h"
#include "search/strategies/likeliest.h"
#include "search/tuning.h"

namespace unhash {
namespace {

constexpr std::size_t widest = 6;

// Made once, as every round uses the same few.
Column column_for(Counter counter) {
  static const Cache<Column> columns;
  return columns.get(counter.kind << 8 | counter.width, [&] { return column_of(counter.texts()); });
}

struct Grid {
  std::uint32_t frame = 0;
  Window window;
  float rate = 0;
  double size = 0;
  std::uint32_t members = 0;
};

class GridFinder {
 public:
  void add(const StartingName& seed, std::span<const Word> words) {
    weight_ = seed.weight;
    for_each_frame(seed.text, words, [&](std::string_view frame, std::string_view word) {
      if (is_numeral(word)) add_number(frame, word, Counter::kind_of(word));
      if (word.size() == 1 && is_lower(word[0])) add_number(frame, word, Counter::character);
    });
  }

  // The numbers in use may differ wholly from one directory to the next, so no table would find
  // them.
  void add_neighbours(const NameIndex& index, std::size_t most_grids) {
    constexpr std::uint32_t fewest_members = 4;
    constexpr std::size_t most_others = 200;
    const WordPartners partners(index, {32, most_others});
    std::vector<Grid> large;
    std::ranges::copy_if(grids_, std::back_inserter(large), [](const Grid& grid) {
      return grid.members >= fewest_members && grid.window.before.empty() &&
             grid.window.after.empty() && grid.window.counter.kind <= Counter::unpadded;
    });
    std::ranges::stable_sort(large, std::greater{},
                             [](const Grid& grid) { return grid.rate * grid.members; });
    large.resize(std::min(large.size(), most_grids));
    for (const Grid& grid : large) {
      const std::string frame(frames_.text(grid.frame));
      const auto add = [&](std::size_t begin, std::size_t end, std::string_view other,
                           float share) {
        const std::uint32_t number =
            frames_.add(std::string(frame).replace(begin, end - begin, other));
        grid_for(number, grid.window).rate +=
            number == grid.frame ? 0 : tuning::neighbouring_grid * grid.rate * share;
      };
      const std::size_t hole = frame.find(frame_hole);
      for (std::size_t begin = 0, end = 0; (end = frame.find('/', begin)) < hole; begin = end + 1) {
        const auto others =
            index.fields_after(std::string_view(frame).substr(0, begin), '/', most_others);
        for (const std::string_view other : others)
          add(begin, end, other, 1 / std::sqrt(static_cast<float>(others.size())));
      }
      for (const Word word : index.words(std::string_view(frame).substr(0, hole))) {
        for (const Partner& partner : partners.of(word.in(frame), most_others))
          add(word.begin, word.end, partner.text, partner.share);
      }
    }
  }

  Space space(double names) {
    keep_likeliest(grids_, names);
    std::map<Counter, Fragments> frames;
    for (const Grid& grid : grids_)
      frames[grid.window.counter].add(
          filled(frames_.text(grid.frame),
                 (std::string(grid.window.before) + frame_hole).append(grid.window.after)));
    std::vector<Part> parts;
    for (auto& [counter, list] : frames)
      parts.emplace_back(Fill{column_of(std::move(list)), column_for(counter)});
    return Space(std::move(parts));
  }

 private:
  void add_number(std::string_view frame, std::string_view digits, Counter::Kind kind) {
    const std::uint32_t number = frames_.add(frame);
    const std::size_t most = kind == Counter::decimal ? widest : widest - 1;
    for_each_window(digits, kind, 2, most, [&](const Window& window) {
      Grid& grid = grid_for(number, window);
      const bool is_plain = window.after.empty() && window.counter.kind != Counter::unpadded;
      // One name alone says less than each further one.
      grid.rate += static_cast<float>((grid.members++ == 0 ? tuning::first_of_grid : 1) * weight_ *
                                      (is_plain ? 1 : tuning::other_window) / grid.size);
    });
  }

  Grid& grid_for(std::uint32_t frame, const Window& window) {
    const auto& [before, after, counter] = window;
    const std::uint64_t key = fingerprint_of(before) * 3 + fingerprint_of(after) +
                              (std::uint64_t{frame} << 16 | counter.kind << 8 | counter.width);
    const auto [place, is_new] = places_.try_emplace(key, grids_.size());
    if (is_new) grids_.push_back({frame, window, 0, counter.size()});
    return grids_[place->second];
  }

  Tally frames_;
  std::vector<Grid> grids_;
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> places_;
  float weight_ = 1;
};

}  // namespace

std::vector<Task> grid_tasks(const StrategyContext& context) {
  const std::span<const StartingName> seeds = context.names.seeds(context.batch);
  // The first round of a large game does not wait for the index.
  const bool with_neighbours = !context.names.follows_up() || context.names.batches() == 1;
  const NameIndex* index = with_neighbours ? &context.names.index() : nullptr;
  // Sorted names keep most grids whole within a part.
  constexpr std::size_t part = 8'000;
  std::vector<Space> spaces((seeds.size() + part - 1) / part);
  context.workers.for_each_run(seeds.size(), part, [&](std::size_t begin, std::size_t end) {
    GridFinder finder;
    for (const StartingName& seed : seeds.subspan(begin, end - begin))
      finder.add(seed, context.names.training().segmenter().words(seed.text));
    const double names =
        context.budget().filled_frames() * static_cast<double>(end - begin) / std::ssize(seeds);
    if (with_neighbours)
      finder.add_neighbours(*index, static_cast<std::size_t>(std::min(names / 50'000, 1000.0)));
    spaces[begin / part] = finder.space(names);
  });
  std::vector<Part> parts;
  for (const Space& space : spaces)
    parts.insert(parts.end(), space.parts().begin(), space.parts().end());
  std::vector<Task> tasks;
  context.add(tasks, Space(std::move(parts)));
  return tasks;
}

}  // namespace unhash
