#include "search/engine/sweep.h"

#include <algorithm>
#include <limits>

#include "search/engine/memory_budget.h"
#include "search/engine/searcher.h"
#include "search/engine/shuffle.h"

namespace unhash::engine {
namespace {

constexpr double stride_seconds = 0.1;
// A band of a join that would take longer than this is worked on ahead.
constexpr double longest_stride_seconds = 0.35;
// For the host to cut a tile into boxes.
constexpr double tile_seconds = 2e-5;

// What the sweeps of one engine share.
struct DeviceContext {
  DeviceContext(std::unique_ptr<Processor> opened, const Workers& workers)
      : processor(std::move(opened)),
        room(processor->profile().table_bytes),
        pools(*processor, workers) {}

  std::unique_ptr<Processor> processor;
  MemoryBudget room;
  SparePools pools;
};

class PlannedSweep final : public Sweep {
 public:
  PlannedSweep(const Request& request, std::shared_ptr<DeviceContext> context,
               const Workers& workers)
      : space_(request.space),
        has_goals_(!request.goals.empty()),
        context_(std::move(context)),
        shuffle_(request.order == Order::random
                     ? std::optional(Shuffle(space_.size(), request.seed))
                     : std::nullopt),
        searcher_(request, *context_->processor, context_->pools, workers,
                  shuffle_ ? std::optional(shuffle_->tile_size()) : std::nullopt) {
    claim_ = context_->room.claim(searcher_.table_bytes());
  }

  Index stride_end(Index begin) const override {
    if (begin >= space_.size() || !has_goals_) return space_.size();
    if (shuffle_) return random_stride_end(*shuffle_, begin);
    if (is_ahead(begin)) return ahead_->passes.empty() ? ahead_->indexes[0].end : begin + 1;
    return long_band_from(begin) ? begin + 1 : plain_stride_end(begin);
  }

  SweepResult run(Range positions) override {
    positions.end = std::min(positions.end, space_.size());
    if (positions.begin >= positions.end) return {};
    std::vector<Hit> hits;
    if (positions.size() > 1 && is_ahead(positions.begin) && is_ahead(positions.end - 1)) {
      finish(*ahead_);
      std::ranges::copy_if(ahead_->hits, std::back_inserter(hits),
                           [&](const Hit& hit) { return positions.contains(hit.index); });
    } else {
      if (positions.size() == 1 && !shuffle_) work_ahead(positions.begin);
      Search search =
          searcher_.plan(shuffle_ ? shuffle_->indexes(positions) : std::vector{positions});
      finish(search);
      hits = std::move(search.hits);
    }
    SweepResult result = searcher_.take_spent();
    result.hits = std::move(hits);
    return result;
  }

  double estimated_seconds() const override {
    double seconds = 0;
    for (const Route& route : searcher_.routes()) seconds += route.total;
    return has_goals_ ? seconds : 0;
  }

 private:
  bool is_ahead(Index index) const { return ahead_ && ahead_->indexes[0].contains(index); }
  double budget() const { return stride_seconds / searcher_.pace(); }

  // Where a join's next band ends, and what it would take now.
  Route::Band band_from(Index begin, double seconds) const {
    const std::size_t part = space_.part_of(begin);
    const Route& route = searcher_.routes()[part];
    const Index first = space_.indexes_of(part).begin;
    Route::Band band = route.band_from(begin - first, seconds);
    band.end += first;
    if (!searcher_.has_table(part, band.table)) band.seconds += route.build;
    return band;
  }

  std::optional<Range> long_band_from(Index begin) const {
    if (!searcher_.routes()[space_.part_of(begin)].tabled) return std::nullopt;
    const Route::Band band = band_from(begin, budget());
    if (band.seconds * searcher_.pace() <= longest_stride_seconds) return std::nullopt;
    return Range{begin, band.end};
  }

  Index plain_stride_end(Index begin) const {
    Index end = begin;
    for (double left = budget(); left > 0 && end < space_.size();) {
      const std::size_t part = space_.part_of(end);
      const Route& route = searcher_.routes()[part];
      const Index part_end = space_.indexes_of(part).end;
      if (route.tabled) {
        const Route::Band band = band_from(end, left);
        if (end != begin && band.seconds > left) break;
        left -= band.seconds;
        end = band.end;
      } else {
        const Index count = whole_number(left / route.forward, part_end - end);
        left -= static_cast<double>(count) * route.forward;
        end += count;
      }
      if (end != part_end) break;
    }
    return end;
  }

  Index random_stride_end(const Shuffle& shuffle, Index begin) const {
    Index end = begin;
    for (double left = budget(); left > 0 && end < space_.size();) {
      const Range tile = shuffle.rest_of_tile(end);
      const std::size_t part = space_.part_of(tile.begin);
      const Route& route = searcher_.routes()[part];
      const double each = route.total / static_cast<double>(route.tiling.size());
      const Index most = std::min(tile.end, space_.indexes_of(part).end) - tile.begin;
      const Index count = whole_number(left / each, most);
      left -= static_cast<double>(count) * each + tile_seconds;
      end += count;
    }
    return end;
  }

  // Spends a stride on the band that starts here or holds this index, if it is a long one.
  void work_ahead(Index index) {
    if (!is_ahead(index)) {
      const std::optional<Range> band = long_band_from(index);
      if (!band) return;
      ahead_.emplace(searcher_.plan({*band}));
    }
    searcher_.advance(*ahead_, stride_seconds);
  }

  void finish(Search& search) {
    searcher_.advance(search, std::numeric_limits<double>::infinity());
  }

  const Space& space_;
  bool has_goals_;
  std::shared_ptr<DeviceContext> context_;
  MemoryBudget::Claim claim_;  // It outlasts the tables.
  std::optional<Shuffle> shuffle_;
  Searcher searcher_;
  std::optional<Search> ahead_;
};

class ProcessorEngine final : public Engine {
 public:
  ProcessorEngine(std::unique_ptr<Processor> processor, const Workers& workers)
      : context_(std::make_shared<DeviceContext>(std::move(processor), workers)),
        workers_(workers) {}

  std::string name() const override { return context_->processor->name(); }
  bool is_gpu() const override { return context_->processor->is_gpu(); }
  std::unique_ptr<Sweep> prepare(const Request& request) override {
    return std::make_unique<PlannedSweep>(request, context_, workers_);
  }

 private:
  std::shared_ptr<DeviceContext> context_;
  const Workers& workers_;
};

}  // namespace

std::unique_ptr<Engine> engine_on(std::unique_ptr<Processor> processor, const Workers& workers) {
  return std::make_unique<ProcessorEngine>(std::move(processor), workers);
}

}  // namespace unhash::engine
