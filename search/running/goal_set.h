#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "search/task.h"
#include "storage/ledger.h"

namespace unhash {

// The exact set of goals that a space has met. A watermark on target ids would be smaller, but an
// old target gains a goal when its directory is learned, and is open again when its name is
// rejected. Cheap to copy.
class GoalSet {
 public:
  explicit GoalSet(std::span<const Goal> goals);

  // Packing takes about a byte a goal, since most target ids are consecutive.
  std::string pack() const;
  static GoalSet unpack(std::string_view packed);

  Fingerprint fingerprint() const { return fingerprint_; }
  bool operator==(const GoalSet& other) const { return fingerprint_ == other.fingerprint_; }

  bool contains(const Goal& goal) const;
  bool includes(const GoalSet& other) const;
  GoalSet united_with(const GoalSet& other) const;

 private:
  using Keys = std::vector<std::uint64_t>;
  explicit GoalSet(Keys sorted);

  std::shared_ptr<const Keys> keys_;
  Fingerprint fingerprint_;
};

}  // namespace unhash
