#include "search/benchmark/workloads.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/stopwatch.h"
#include "hash/scheme.h"
#include "search/engine/shuffle.h"

namespace unhash::benchmark {
namespace {

Column literal(std::string_view text) {
  Fragments one;
  one.add(text);
  return column_of(std::move(one));
}

Part mask(std::string_view alphabet, std::size_t length) {
  Fragments letters;
  for (const char& letter : alphabet) letters.add({&letter, 1});
  return Cross{{Product(length, column_of(std::move(letters)))}};
}

Part twelve_letters(SamplePaths& /*sample*/) {
  return mask("abcdefghijklmnopqrstuvwxyz", 12);
}

Part ten_characters(SamplePaths& /*sample*/) {
  return mask("abcdefghijklmnopqrstuvwxyz0123456789_", 10);
}

Part three_words(SamplePaths& sample) {
  const Column word = sample.made_up_words(5000);
  const Column gap = literal("_");
  return Cross{{{word, gap, word, gap, word}}};
}

Part paths(SamplePaths& sample) {
  return Cross{{{sample.directories(), sample.words(), sample.file_names()}}};
}

Part frames(SamplePaths& sample) {
  return Fill{sample.frames(), sample.words()};
}

// A start that no name has yet, before the file names that a game's files mention: a known folder,
// and two more below it. There are 10^9 of those, if the sample has enough folders and words.
Part starts_and_mentions(SamplePaths& sample) {
  const auto first = [](const Column& column, std::uint32_t count) {
    return Column{column.list, 0, std::min(column.count, count)};
  };
  const Column word = first(sample.words(), 2000);
  const Column slash = literal("/");
  return Cross{{{first(sample.directories(), 250), word, slash, word, slash}},
               {{first(sample.file_names(), 32)}}};
}

// A grid is a frame, and grids of one width share their list of numbers.
Part grids(SamplePaths& sample) {
  constexpr std::uint32_t count = 100'000;
  const Column all = sample.frames();
  Fragments some;
  for (std::uint32_t i = 0; i < count; ++i)
    some.add(std::string((*all.list)[i % all.count]).append(i / all.count, '_'));
  Fragments numbers;
  for (int number = 1000; number < 2000; ++number) numbers.add(std::to_string(number).substr(1));
  return Fill{column_of(std::move(some)), column_of(std::move(numbers))};
}

// 2^24 heads, and so many tails that no memory holds them peeled.
Part heads_and_tails(SamplePaths& sample) {
  const Column head = sample.made_up_words(1 << 12, "", "_");
  const Column tail = sample.made_up_words(1 << 12, "_");
  return Cross{{{head, head}}, {{tail, tail}}};
}

constexpr std::array<Workload, 15> all_workloads{{
    {"js5-mask", "js5", 1209, Method::forward, twelve_letters},
    {"dunia-mask", "dunia", 50'000, Method::forward, twelve_letters},
    {"cod-words", "cod", 50'000, Method::forward, three_words},
    {"riot-paths", "riot-wad", 20'000, Method::forward, paths},
    {"riot-frames", "riot-wad", 20'000, Method::forward, frames},
    {"riot-grids", "riot-wad", 20'000, Method::forward, grids},
    {"mention-starts", "riot-wad", 20'000, Method::forward, starts_and_mentions},
    {"mpq-mask", "mpq", 1000, Method::forward, ten_characters},
    {"cod-join", "cod", 5000, Method::join, heads_and_tails},
    {"dunia-best", "dunia", 50'000, std::nullopt, twelve_letters},
    {"cod-few", "cod", 1000, Method::forward, three_words},
    {"cod-million", "cod", 1'000'000, Method::forward, three_words},
    {"md5-mask", "glacier", 10'000, Method::forward, twelve_letters},
    {"md5-paths", "glacier", 10'000, Method::forward, paths},
    {"city-paths", "iostore", 20'000, Method::forward, paths},
}};

// The first goals are the hashes of the members at positions 1, 2, 4, 8 and so on.
std::vector<Hit> plant_goals(Request& request, const Scheme& scheme) {
  const engine::Shuffle shuffle(request.space.size(), request.seed);
  std::vector<Hit> planted;
  for (Index position = 1; position < request.space.size(); position *= 2) {
    const Index index =
        request.order == Order::random ? shuffle.rest_of_tile(position).begin : position;
    planted.push_back({index, static_cast<std::uint32_t>(planted.size())});
    request.goals.push_back(scheme.hash(request.space.spell(index)));
  }
  return planted;
}

// The engine has rehashed every hit, so a sample will do here.
bool are_right(const std::vector<Hit>& hits, Range positions, const std::vector<Hit>& planted,
               const Request& request, const Scheme& scheme) {
  for (const Hit& hit : planted) {
    if (positions.contains(Index{1} << hit.goal) && !std::ranges::binary_search(hits, hit))
      return false;
  }
  for (std::size_t i = 0; i < hits.size(); i += hits.size() / 100 + 1) {
    if (scheme.hash(request.space.spell(hits[i].index)) != request.goals[hits[i].goal])
      return false;
  }
  return true;
}

}  // namespace

std::span<const Workload> workloads() {
  return all_workloads;
}

Measurement measure(Engine& engine, const Workload& workload, SamplePaths sample, Order order,
                    double seconds) {
  const Scheme scheme = load_scheme(workload.scheme);
  Request request{scheme.function, scheme.spelling, Space({workload.part(sample)})};
  request.order = order;
  request.method = workload.method;
  const std::vector<Hit> planted = plant_goals(request, scheme);
  while (request.goals.size() < workload.targets)
    request.goals.push_back(sample.draw() & scheme.function.mask());

  Measurement measured;
  std::unique_ptr<Sweep> sweep;
  const Stopwatch clock;
  // Strides of one position are a join working ahead, which is not yet in the count.
  for (Range stride; measured.seconds < seconds || stride.size() == 1;) {
    if (!sweep || stride.end == request.space.size()) {
      sweep.reset();
      sweep = engine.prepare(request);
      stride = {};
    }
    stride = {stride.end, sweep->stride_end(stride.end)};
    const SweepResult result = sweep->run(stride);
    if (!are_right(result.hits, stride, planted, request, scheme)) {
      throw DeviceError(engine.name() + " gave wrong hits in " + std::string(workload.name));
    }
    const double before = std::exchange(measured.seconds, clock.seconds());
    measured.longest_stride = std::max(measured.longest_stride, measured.seconds - before);
    measured.hashed += result.hashed;
    measured.covered += static_cast<double>(stride.size());
    measured.hits += result.hits.size();
  }
  return measured;
}

}  // namespace unhash::benchmark
