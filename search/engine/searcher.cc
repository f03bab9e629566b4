#include "search/engine/searcher.h"

#include <algorithm>
#include <cmath>
#include <future>

#include "base/stopwatch.h"
#include "hash/stepper.h"

namespace unhash::engine {
namespace {

// Well under the tenth of a second after which a desktop that shares the GPU begins to stutter.
constexpr double launch_seconds = 0.03;

// The low half of a polynomial or FNV hash depends only on the low halves of its constants, and
// costs far less. It will do to screen names if the host can keep up with the false matches, which
// rules out a join.
algorithms::Any screening_algorithm(const Request& request, const Costs& costs,
                                    const std::vector<Route>& routes) {
  const double confirming = costs.confirm() * static_cast<double>(request.goals.size()) * 0x1p-32;
  const auto gains = [confirming](const Route& route) {
    return route.tiling.size() == 0 || (!route.tabled && confirming < route.forward / 4);
  };
  HashFunction function = request.function;
  if (function.algorithm == &algorithms::Xxh64Kind::traits) {
    return algorithms::Xxh64{function.seed, function.screened_bits() != ~std::uint64_t{0}};
  }
  if (function.algorithm->truncates && function.shift() == 0 && !function.xor_folded &&
      std::ranges::all_of(routes, gains))
    function.state_bits = 32;
  return algorithms::algorithm_of(function);
}

// Where it can be, the suffix is taken off the goals once, and not hashed after every name.
HashFunction function_in_kernels(HashFunction function) {
  if (runs_backwards(function)) function.suffix.clear();
  return function;
}

// The bits of a goal, as they stand in a kernel's result.
std::uint64_t as_screened(const HashFunction& function, std::uint64_t bits) {
  bits = function.in_byte_order(bits);
  if (function.algorithm->mirrored) return mirror(bits, function.bits);
  bits <<= function.shift();
  if (function.algorithm != &algorithms::Md5Kind::traits) return bits;
  return algorithms::Md5Kind::make<std::uint32_t>(function).word_of(bits);
}

bool holds(Range outer, Range inner) {
  return outer.begin <= inner.begin && inner.end <= outer.end;
}

bool holds(const std::vector<Range>& sorted, Index index) {
  const auto after = std::ranges::upper_bound(sorted, index, {}, &Range::begin);
  return after != sorted.begin() && after[-1].contains(index);
}

// Gives the rectangle to the last pass as far as they share a table, and the rest to new ones.
void add_join(std::deque<Search::Pass>& passes, const Route& route, std::size_t part,
              Rectangle rectangle) {
  while (rectangle.heads.size() != 0) {
    const Range table = route.table_for(rectangle);
    const Rectangle served{route.tabled == Side::heads ? table : rectangle.heads, rectangle.tails};
    if (passes.empty() || passes.back().patches[0].part != part || passes.back().table != table) {
      passes.push_back({{}, table});
    }
    passes.back().patches.push_back({part, served});
    rectangle.heads.begin = served.heads.end;
  }
}

}  // namespace

Searcher::Searcher(const Request& request, Processor& processor, SparePools& pools,
                   const Workers& workers, std::optional<Index> tile_size)
    : request_(request),
      processor_(processor),
      workers_(workers),
      costs_(processor.profile(), request),
      routes_(choose_routes(request, costs_, tile_size)),
      pool_(pools.lend({request.spelling, function_in_kernels(request.function),
                        screening_algorithm(request, costs_, routes_)},
                       request.space)),
      key_mask_(as_screened(request.function, request.function.screened_bits())) {}

std::uint64_t Searcher::table_bytes() const {
  Index entries = 0;
  for (const Route& route : routes_) {
    entries =
        std::max(entries, route.tabled == Side::tails ? route.tiling.tails * request_.goals.size()
                                                      : route.table_heads);
  }
  return static_cast<std::uint64_t>(entries) * TableShape::most_bytes_per_entry;
}

bool Searcher::has_table(std::size_t part, Range members) const {
  return join_ && join_->part == part && holds(join_->members, members) && join_->entries.is_done();
}

Search Searcher::plan(std::vector<Range> indexes) const {
  Search search{std::move(indexes)};
  if (request_.goals.empty()) return search;
  Search::Pass forward;
  for (Range left : search.indexes) {
    while (left.size() != 0) {
      const std::size_t part = request_.space.part_of(left.begin);
      const auto [first, end] = request_.space.indexes_of(part);
      const Range inside{left.begin - first, std::min(left.end, end) - first};
      const Route& route = routes_[part];
      for (const Rectangle& rectangle : route.tiling.rectangles(inside)) {
        const bool forced =
            request_.method == Method::join && route.tabled && rectangle.heads.size() > 1;
        if (forced || (route.prefers_join(rectangle) && inside.size() > 1)) {
          add_join(search.passes, route, part, rectangle);
          for (const Index head : route.empty_heads) {
            if (rectangle.heads.contains(head))
              forward.patches.push_back({part, {{head, head + 1}, rectangle.tails}});
          }
        } else {
          forward.patches.push_back({part, rectangle});
        }
      }
      left.begin += inside.size();
    }
  }
  if (!forward.patches.empty()) search.passes.push_back(std::move(forward));
  return search;
}

void Searcher::advance(Search& search, double seconds) {
  const Stopwatch clock;
  while (!search.passes.empty() && clock.seconds() < seconds)
    advance_pass(search, seconds - clock.seconds());
}

// Builds the table of the first pass or, once that is done, streams past it.
void Searcher::advance_pass(Search& search, double seconds) {
  Search::Pass& pass = search.passes.front();
  FilledTable& lookup = lookup_for(pass);
  const bool building = !lookup.entries.is_done();
  // All the host's work comes first, since it can be done while another sweep has the processor.
  if (!pass.stream)
    pass.stream.emplace(stream_of(pass, static_cast<double>(lookup.entries.size())));
  BoxBatch& batch = building ? lookup.entries : *pass.stream;
  run_launches(batch, lookup, search, seconds);

  if (!batch.is_done()) return;
  if (!building || pass.table) spent_.hashed += static_cast<double>(batch.size());
  if (!building) search.passes.pop_front();
  if (!search.passes.empty()) return;
  // A join may meet a row from two rectangles.
  std::ranges::sort(search.hits);
  search.hits.erase(std::ranges::unique(search.hits).begin(), search.hits.end());
}

void Searcher::run_launches(BoxBatch& batch, FilledTable& lookup, Search& search, double seconds) {
  // From this many matches on, the host confirms them while a GPU runs the next launch.
  constexpr std::size_t many_matches = 1000;
  const auto settle = [&](const Outcome& outcome, double expected_seconds) {
    spent_.seconds += outcome.seconds;
    const Stopwatch clock;
    confirm(outcome.matches, batch, lookup.entries, search);
    // A short launch is mostly overhead, and says little.
    if (expected_seconds * pace_ > launch_seconds / 8)
      pace_ = std::sqrt(pace_ * (outcome.seconds + clock.seconds()) / expected_seconds);
  };
  const Stopwatch clock;
  Portions portions = batch.take(launch_seconds / pace_);
  for (std::future<void> settling;;) {
    Outcome outcome = &batch == &lookup.entries ? lookup.table->insert(batch, portions)
                                                : lookup.table->probe(batch, portions);
    if (settling.valid()) settling.get();
    const double expected_seconds = portions.seconds;
    if (batch.is_done() || clock.seconds() >= seconds) return settle(outcome, expected_seconds);
    const bool overlaps = processor_.is_gpu() && outcome.matches.size() >= many_matches;
    if (!overlaps) settle(outcome, expected_seconds);
    portions = batch.take(launch_seconds / pace_);
    if (overlaps)
      settling = std::async(std::launch::async, settle, std::move(outcome), expected_seconds);
  }
}

Searcher::FilledTable& Searcher::lookup_for(const Search::Pass& pass) {
  const auto open = [&](std::optional<FilledTable>& lookup, BoxBatch entries) -> FilledTable& {
    auto table = processor_.make_table(costs_.shape(entries.size(), key_mask_));
    return lookup.emplace(FilledTable{std::move(entries), std::move(table), pass.patches[0].part,
                                      pass.table.value_or(Range{})});
  };
  if (!pass.table)
    return goals_ ? *goals_ : open(goals_, {*pool_, costs_, add_seeds(Direction::forwards)});

  const std::size_t part = pass.patches[0].part;
  if (join_ && join_->part == part && holds(join_->members, *pass.table)) return *join_;
  join_.reset();  // The old table goes first, as there may be no room for two.
  const Route& route = routes_[part];
  const Side side = route.tabled.value_or(Side::heads);
  const std::size_t each = side == Side::tails ? request_.goals.size() : 1;
  BoxBatch entries =
      side_batch(side, costs_.insert(static_cast<double>(pass.table->size() * each)));
  for (SubProduct& product : sub_products_of(route.cross, side, *pass.table))
    entries.add(part, std::move(product));
  return open(join_, std::move(entries));
}

BoxBatch Searcher::side_batch(Side side, double table_seconds) {
  if (side == Side::heads) return {*pool_, costs_, Direction::forwards, {}, table_seconds};
  if (!peeling_seeds_) peeling_seeds_ = add_seeds(Direction::backwards);
  return {*pool_, costs_, Direction::backwards, *peeling_seeds_, table_seconds};
}

BoxBatch Searcher::stream_of(const Search::Pass& pass, double entries) {
  const bool peels = pass.table && routes_[pass.patches[0].part].tabled == Side::heads;
  BoxBatch stream = side_batch(peels ? Side::tails : Side::heads, costs_.probe(entries));
  for (const auto& [part, rectangle] : pass.patches) {
    const Route& route = routes_[part];
    const std::vector<SubProduct> none(1);
    const auto heads = peels ? none : sub_products_of(route.cross, Side::heads, rectangle.heads);
    const auto tails =
        peels || !pass.table ? sub_products_of(route.cross, Side::tails, rectangle.tails) : none;
    for (const SubProduct& head : heads) {
      for (const SubProduct& tail : tails) {
        route.is_fill ? stream.add_fill(part, head + tail) : stream.add(part, head + tail);
      }
    }
  }
  return stream;
}

// Forwards, the start states are the goals as the algorithm outputs them. Backwards, they are the
// inner states that give those outputs.
StartStates Searcher::add_seeds(Direction direction) {
  const HashFunction& function = request_.function;
  std::vector<std::uint64_t> seeds = request_.goals;
  if (!function.suffix.empty() && !pool_->adds_suffix())
    Stepper(function_in_kernels(function)).replace_end(seeds, function.suffix, "");
  const auto convert = [&]<class A>([[maybe_unused]] const A& algorithm) {
    for (std::uint64_t& seed : seeds) {
      seed = as_screened(function, (seed ^ function.final_xor) & function.mask()) & key_mask_;
      if constexpr (algorithms::Reversible<A>) {
        if (direction == Direction::backwards)
          seed = A::unfinish(static_cast<typename A::Word>(seed));
      } else if constexpr (std::is_same_v<A, algorithms::Xxh64>) {
        if (!algorithm.takes_last_steps) seed = A::before_turn(A::before_avalanche(seed));
      }
    }
  };
  std::visit(convert, pool_->algorithm(Direction::forwards));
  return {pool_->add_words(seeds), static_cast<std::uint32_t>(seeds.size())};
}

void Searcher::confirm(const std::vector<TableMatch>& matches, const BoxBatch& stream,
                       const BoxBatch& entries, Search& search) const {
  constexpr std::size_t share = 256;
  std::vector<std::vector<Hit>> found((matches.size() + share - 1) / share);
  workers_.for_each(found.size(), [&](std::size_t turn) {
    for (std::size_t i = turn * share; i < std::min(matches.size(), (turn + 1) * share); ++i) {
      const NameOrigin streamed = stream.source_of(matches[i].ordinal);
      const NameOrigin tabled = entries.source_of(matches[i].entry);
      const Index inside = routes_[streamed.part].tiling.index(streamed.cell + tabled.cell);
      const Hit hit{request_.space.indexes_of(streamed.part).begin + inside,
                    streamed.goal + tabled.goal};
      // A table may hold more than was asked for.
      if (holds(search.indexes, hit.index) && is_hit(hit)) found[turn].push_back(hit);
    }
  });
  for (const auto& hits : found) search.hits.insert(search.hits.end(), hits.begin(), hits.end());
}

// Kernels only screen: this alone decides, which is why every device and method finds the same.
bool Searcher::is_hit(Hit hit) const {
  const auto& [function, spelling, space, goals, order, seed, method] = request_;
  return hash_bytes(function, spelling.encode(spelling.prefix + space.spell(hit.index))) ==
         goals[hit.goal];
}

}  // namespace unhash::engine
