#pragma once

namespace unhash {

// Spaces hold more than 2^64 names.
__extension__ using Index = unsigned __int128;

struct Range {
  Index begin = 0;
  Index end = 0;

  Index size() const { return end - begin; }
  bool contains(Index index) const { return begin <= index && index < end; }
  bool operator==(const Range&) const = default;
};

}  // namespace unhash
