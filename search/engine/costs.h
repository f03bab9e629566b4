#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "search/engine/axis.h"
#include "search/engine/engine.h"
#include "search/engine/processor.h"

namespace unhash::engine {

// Which axes of a product become a box's items. Those before them are its prefix, and the rest its
// frames.
struct Arrangement {
  std::size_t first = 0;
  std::size_t end = 0;
  double seconds = 0;  // For each name, to hash it.
};

// What work takes on one processor, for one request. It steers speed and never results.
class Costs {
 public:
  Costs(Profile profile, const Request& request);

  const Profile& profile() const { return profile_; }

  // Returns the cheapest arrangement, if each member of the product is hashed from each of `seeds`
  // states.
  Arrangement arrange(std::span<const Axis> axes, double seeds = 1) const;
  // The last two axes are frames and words.
  Arrangement arrange_fill(std::span<const Axis> axes) const;

  // Seconds for one key and a table of that many entries. A probe includes its chance matches.
  double insert(double entries) const { return tier(entries).insert; }
  double probe(double entries) const;
  // Seconds for the host to check one match.
  double confirm() const;

  // The most entries of a table.
  std::uint64_t capacity() const;
  TableShape shape(std::uint64_t entries, std::uint64_t key_mask) const;

 private:
  struct Shape {
    double prefix_bytes = 0;
    double items = 1;
    double item_bytes = 0;
    double lengths = 1;
    double suffix_bytes = 0;
  };
  // In instructions.
  struct InstructionCounts {
    double byte = 0;
    double finish = 0;
    bool restarts = false;  // A row is hashed again for each length of item.
    bool linear = false;
  };

  static InstructionCounts work_of(const HashFunction& function);
  double seconds_per_name(const Shape& shape) const;
  const Profile::Tier& tier(double entries) const;

  Profile profile_;
  InstructionCounts work_;
  double chance_;  // The chance that two keys are equal.
};

}  // namespace unhash::engine
