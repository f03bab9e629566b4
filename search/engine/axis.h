#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "search/space.h"

namespace unhash::engine {

// A column that does not own its list.
struct Run {
  const Fragments* list = nullptr;
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  auto operator<=>(const Run&) const = default;

  double mean_length() const;
  // A guess at how many lengths its fragments have.
  double lengths() const;
};

// Some or all of a column, and how far in the grid a step along it goes.
struct Axis {
  Run run;
  bool whole = true;
  Cell step;
};

// A product whose members are cells of a grid.
struct Slab {
  std::vector<Axis> axes;
  Cell origin;
};

enum class Side : std::uint8_t { heads, tails };

// Slabs that hold exactly these members of a side.
std::vector<Slab> slabs_of(const Cross& cross, Side side, Range members);
// The largest product of a side, to stand for all of it in estimates.
Slab typical_slab(const Cross& cross, Side side);

// Every member of `first` before every member of `second`.
Slab operator+(Slab first, const Slab& second);

}  // namespace unhash::engine
