#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "search/engine/costs.h"
#include "search/engine/pool.h"

namespace unhash::engine {

// One starting state for each goal, as words of the pool.
struct StartStates {
  std::uint32_t first_word = 0;
  std::uint32_t count = 0;
};

// Where a name of a batch came from. Of a head alone or a tail alone, the other number is zero.
struct NameOrigin {
  std::size_t part = 0;
  Cell cell;
  std::uint32_t goal = 0;  // Zero without seeds.
};

// Boxes that are hashed with one algorithm and go to one table, and how many of their portions are
// done.
class BoxBatch {
 public:
  // `table_seconds` is what the table takes for each name.
  BoxBatch(FragmentPool& pool, const Costs& costs, Direction direction, StartStates seeds,
           double table_seconds);
  // A batch whose keys are the start states themselves, with no text hashed.
  BoxBatch(FragmentPool& pool, const Costs& costs, StartStates keys);

  // A product's axes are in reading order, whatever the direction.
  void add(std::size_t part, SubProduct product);
  // Adds a product whose two axes are frames and words.
  void add_fill(std::size_t part, SubProduct product);

  std::uint64_t size() const { return size_; }
  NameOrigin source_of(std::uint64_t ordinal) const;

  bool is_done() const { return next_group_ == groups_.size(); }
  // Takes the next portions, at least one, that fit the time. They then count as done.
  Portions take(double seconds);

  const void* pool() const { return pool_.data(); }
  const algorithms::Any& algorithm() const { return algorithm_; }
  const std::vector<Box>& boxes() const { return boxes_; }
  const std::vector<Digit>& digits() const { return digits_; }
  const std::vector<Slice>& slices() const { return slices_; }

 private:
  // What the host keeps of a box.
  struct BoxSource {
    std::size_t part;
    SubProduct product;
    Arrangement arrangement;
    bool is_fill;
    ListSpan run;  // The list that its items come from.
  };
  // Portions that each take about as long.
  struct EqualPortions {
    std::uint64_t end;
    double portion_seconds;
  };

  std::uint32_t starts() const { return seeds_.count == 0 ? 1 : seeds_.count; }
  std::uint64_t portions() const { return groups_.empty() ? 0 : groups_.back().end; }
  void add_product(std::size_t part, SubProduct product);
  void add_box(BoxSource record);
  void add_rows(Box& box, const BoxSource& record);
  void add_slices(Box& box, const BoxSource& record);
  void add_portions(Box& box, const BoxSource& record);

  FragmentPool& pool_;
  const Costs& costs_;
  algorithms::Any algorithm_;
  Direction direction_;
  StartStates seeds_;
  double table_seconds_;

  std::vector<Box> boxes_;
  std::vector<BoxSource> records_;
  std::vector<Digit> digits_;
  std::vector<Slice> slices_;
  std::vector<const std::uint32_t*> places_;  // For each slice, its items' places in their list.
  std::uint64_t size_ = 0;
  std::vector<EqualPortions> groups_;
  std::size_t next_group_ = 0;
  std::uint64_t next_portion_ = 0;
};

}  // namespace unhash::engine
