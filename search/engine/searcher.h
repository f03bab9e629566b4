#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "search/engine/batch.h"
#include "search/engine/route.h"
#include "search/engine/spare_pools.h"

namespace unhash::engine {

// The search of some indexes, which can be done a little at a time.
struct Search {
  struct Patch {
    std::size_t part;
    Rectangle rectangle;
  };
  // Patches that meet one table: the goals, or else the table of a join of their part.
  struct Pass {
    std::vector<Patch> patches;
    std::optional<Range> table;
    std::optional<BoxBatch> stream;
  };

  std::vector<Range> indexes;  // Sorted.
  std::deque<Pass> passes;     // Those not yet done.
  std::vector<Hit> hits;       // Sorted once no pass is left.
};

// Carries out one request's searches on one processor, and keeps their tables.
class Searcher {
 public:
  Searcher(const Request& request, Processor& processor, SparePools& pools, const Workers& workers,
           std::optional<Index> tile_size);

  const std::vector<Route>& routes() const { return routes_; }
  // The most that the table of a join may take.
  std::uint64_t table_bytes() const;
  // How many times longer than expected the recent launches took.
  double pace() const { return pace_; }
  // Whether the finished table of a join holds these members.
  bool has_table(std::size_t part, Range members) const;

  Search plan(std::vector<Range> indexes) const;
  // Runs launches until the search is done, or until they have taken `seconds`.
  void advance(Search& search, double seconds);
  // Returns the hashes and the time spent since the last call. It holds no hits.
  SweepResult take_spent() { return std::exchange(spent_, {}); }

 private:
  struct FilledTable {
    BoxBatch entries;
    std::unique_ptr<KeyTable> table;
    std::size_t part = 0;
    Range members;
  };

  void advance_pass(Search& search, double seconds);
  void run_launches(BoxBatch& batch, FilledTable& lookup, Search& search, double seconds);
  FilledTable& lookup_for(const Search::Pass& pass);
  BoxBatch side_batch(Side side, double table_seconds);
  BoxBatch stream_of(const Search::Pass& pass, double entries);
  StartStates add_seeds(Direction direction);
  void confirm(const std::vector<TableMatch>& matches, const BoxBatch& stream,
               const BoxBatch& entries, Search& search) const;
  bool is_hit(Hit hit) const;

  const Request& request_;
  Processor& processor_;
  const Workers& workers_;
  Costs costs_;
  std::vector<Route> routes_;
  SparePools::Loan pool_;
  std::uint64_t key_mask_;
  std::optional<StartStates> peeling_seeds_;
  std::optional<FilledTable> goals_;
  std::optional<FilledTable> join_;
  double pace_ = 3;  // Cautious, until it has been measured.
  SweepResult spent_;
};

}  // namespace unhash::engine
