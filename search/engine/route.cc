#include "search/engine/route.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace unhash::engine {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
// The fixed cost of a join: making its table and starting its passes.
constexpr double join_overhead = 1e-4;
// Nothing of a band is saved until all of it is done, so longer ones count against a route.
constexpr double patience = 3;
// In random order no stride can work ahead, so one must be enough to build the table.
constexpr double random_build = 0.2;

double real(Index count) {
  return static_cast<double>(count);
}

Route forward_route(const Part& part, const Tiling& tiling, const Costs& costs, double goals) {
  const auto* fill = std::get_if<Fill>(&part);
  Route route{fill != nullptr ? Cross{{{fill->frames}}, {{fill->words}}} : std::get<Cross>(part),
              tiling, fill != nullptr};
  if (tiling.size() == 0) return route;
  SubProduct product =
      typical_sub_product(route.cross, Side::heads) + typical_sub_product(route.cross, Side::tails);
  route.forward =
      (route.is_fill ? costs.arrange_fill(product.axes) : costs.arrange(product.axes)).seconds +
      costs.probe(goals);
  route.total = route.forward * real(tiling.size());
  return route;
}

std::vector<Index> empty_members(const std::vector<Product>& side) {
  std::vector<Index> all;
  Index first = 0;
  for (const Product& product : side) {
    std::vector<Index> empty = {0};
    for (const Column& column : product) {
      std::vector<Index> longer;
      for (const Index before : empty) {
        for (std::uint32_t i = 0; i < column.count; ++i) {
          if ((*column.list)[column.first + i].empty()) longer.push_back(before * column.count + i);
        }
      }
      empty = std::move(longer);
    }
    for (const Index member : empty) all.push_back(first + member);
    first += size_of(product);
  }
  return all;
}

// Compares the joins of one part.
class JoinChoice {
 public:
  JoinChoice(const Route& forward, const Costs& costs, double goals, std::optional<Index> tile_size)
      : forward_(forward), costs_(costs), goals_(goals), tile_size_(tile_size) {
    const Cross& cross = forward.cross;
    if (cross.heads.size() != 1 || cross.tails.size() != 1 || forward.tiling.is_blocked()) {
      consider(cross, forward.tiling);
      return;
    }
    Product columns = cross.heads[0];
    columns.insert(columns.end(), cross.tails[0].begin(), cross.tails[0].end());
    for (std::size_t split = 0; split <= columns.size(); ++split) {
      const auto middle = columns.begin() + static_cast<std::ptrdiff_t>(split);
      const Cross moved{{{columns.begin(), middle}}, {{middle, columns.end()}}};
      const Index tails = size_of(moved.tails);
      consider(moved, {size_of(moved.heads), tails, tails});
    }
  }

  const Route& best() const { return best_; }
  double score() const { return score_; }

 private:
  void consider(const Cross& cross, const Tiling& tiling) {
    SubProduct tails = typical_sub_product(cross, Side::tails);
    std::ranges::reverse(tails.axes);
    const double head = costs_.arrange(typical_sub_product(cross, Side::heads).axes).seconds;
    const double peel = costs_.arrange(tails.axes, goals_).seconds;
    const Route route{cross, tiling, false, {}, 0, {}, forward_.forward};
    consider_tails_tabled(route, head, peel);
    consider_heads_tabled(route, head, peel);
  }

  void consider_tails_tabled(Route route, double head, double peel) {
    const double entries = real(route.tiling.tails) * goals_;
    if (entries > real(costs_.capacity())) return;
    route.tabled = Side::tails;
    route.build = join_overhead + entries * (peel + costs_.insert(entries));
    route.streamed = head + costs_.probe(entries);
    double passes = 1;
    if (tile_size_) {
      if (route.build > random_build) return;
      passes = real(route.tiling.tails) /
               real(std::min({route.tiling.tails, route.tiling.block_tails, *tile_size_}));
    }
    route.total = route.build + passes * real(route.tiling.heads) * route.streamed;
    offer(std::move(route), 1);
  }

  void consider_heads_tabled(Route route, double head, double peel) {
    const Tiling& tiling = route.tiling;
    const Index block = tiling.block({}).heads.size();
    route.tabled = Side::heads;
    route.table_heads = std::min<Index>(block, costs_.capacity());
    const double entries = real(route.table_heads);
    route.build = join_overhead + entries * (head + costs_.insert(entries));
    route.streamed = goals_ * (peel + costs_.probe(entries));
    const double tables = std::ceil(real(tiling.heads) / entries);
    route.total = tables * (route.build + real(tiling.tails) * route.streamed);
    // Tiles would each need their own table, so in random order this is a last resort.
    const double overrun =
        tile_size_ ? 1e6 : std::max(1.0, route.band_from(0, 0).seconds / patience);
    offer(std::move(route), overrun * overrun);
  }

  void offer(Route route, double slowdown) {
    if (route.total * slowdown >= score_) return;
    score_ = route.total * slowdown;
    best_ = std::move(route);
  }

  const Route& forward_;
  const Costs& costs_;
  double goals_;
  std::optional<Index> tile_size_;
  Route best_;
  double score_ = never;
};

}  // namespace

Index whole_number(double amount, Index most) {
  return amount >= real(most) ? most : static_cast<Index>(std::max(amount, 1.0));
}

Range Route::table_for(const Rectangle& rectangle) const {
  if (tabled == Side::tails) return {0, tiling.tails};
  return {rectangle.heads.begin,
          rectangle.heads.begin + std::min(rectangle.heads.size(), table_heads)};
}

bool Route::prefers_join(const Rectangle& rectangle) const {
  const Range& others = tabled == Side::tails ? rectangle.tails : rectangle.heads;
  return tabled && streamed < forward * real(others.size());
}

Route::Band Route::band_from(Index begin, double seconds) const {
  const auto [head, tail] = tiling.cell(begin);
  const auto [rows, columns] = tiling.block({head, tail});
  if (tabled == Side::tails) {
    // Any rows will do, unless they come in blocks.
    const Index first = tiling.is_blocked() ? rows.begin : head;
    const Index unit = tiling.is_blocked() ? rows.size() : 1;
    const Index count =
        std::min(unit * whole_number(seconds / streamed / real(unit), tiling.heads / unit),
                 tiling.heads - first);
    return {(first + count) * tiling.tails, {0, tiling.tails}, real(count) * streamed};
  }
  if (!tiling.is_blocked()) {
    const Range table = table_for({{head, tiling.heads}, columns});
    return {table.end * tiling.tails, table, real(tiling.tails) * streamed};
  }
  // Where a block of heads needs several tables, each band builds them all again, and should be
  // long enough to repay that.
  const double tables = std::ceil(real(rows.size()) / real(table_heads));
  if (tables > 1) seconds = std::max(seconds, 4 * build);
  const Index blocks = whole_number(seconds / streamed / real(tiling.block_tails),
                                    tiling.tails / tiling.block_tails + 1);
  const Index count = std::min(blocks * tiling.block_tails, tiling.tails - columns.begin);
  return {rows.begin * tiling.tails + (columns.begin + count) * rows.size(),
          table_for({rows, columns}), tables * (real(count) * streamed + build) - build};
}

std::vector<Route> choose_routes(const Request& request, const Costs& costs,
                                 std::optional<Index> tile_size) {
  const Space& space = request.space;
  const auto goals = static_cast<double>(request.goals.size());
  const bool may_join =
      runs_backwards(request.function) && request.method != Method::forward && goals > 0;
  const bool must_join = request.method == Method::join;
  std::vector<Route> routes;
  routes.reserve(space.parts().size());
  for (const Part& part : space.parts()) {
    const Tiling& tiling = space.tiling_of(routes.size());
    Route& route = routes.emplace_back(forward_route(part, tiling, costs, goals));
    if (!may_join || route.is_fill || tiling.size() == 0) continue;
    // Random order hops between parts, and there is one table.
    const bool too_small =
        route.total < join_overhead || (tile_size && tiling.size() <= space.size() / 2);
    if (too_small && !must_join) continue;
    const JoinChoice join(route, costs, goals, tile_size);
    if (must_join || join.score() < route.total) route = join.best();
    if (route.tabled && !request.function.salt.empty())
      route.empty_heads = empty_members(route.cross.heads);
  }
  return routes;
}

}  // namespace unhash::engine
