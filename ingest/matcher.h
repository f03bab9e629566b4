#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hash/deduction.h"
#include "storage/database.h"
#include "storage/records.h"

namespace unhash {

// The targets of a database, in memory, to try given names against.
class Matcher {
 public:
  struct NameHit {
    std::size_t scheme = 0;  // Its place in schemes().
    TargetId target = 0;
    std::string name;  // In the form that matched.
  };

  // Takes the targets that have stood since this run or a later one.
  explicit Matcher(const Database& database, RunId since = 0);

  std::span<const Scheme> schemes() const { return schemes_; }
  std::optional<TargetId> target_with(std::size_t scheme, Key key) const;
  bool has(std::size_t scheme, Key key) const { return target_with(scheme, key).has_value(); }
  // The chance that a name picked at random matches some target.
  double chance() const;
  double chance(std::size_t scheme) const;

  // Tries the name as it is, with an extension added if the scheme's lists leave it off, and
  // failing that without the blanks, quotes or remark around it.
  std::vector<NameHit> match(std::string_view name) const;

 private:
  std::size_t place_in_filter(Key key) const;
  void match_in(std::size_t index, std::string_view name, std::vector<NameHit>& hits) const;

  std::vector<Scheme> schemes_;
  std::vector<std::vector<Target>> targets_;  // Of each scheme, sorted by key.
  std::vector<Deducer> deducers_;
  // A Bloom filter of all the keys, with one hash. It spares most misses a binary search.
  std::vector<bool> filter_;
};

}  // namespace unhash
