#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/cancellation.h"
#include "hash/scheme.h"
#include "storage/records.h"

namespace unhash {

// An unnamed target that has the bytes of a named one.
struct MovedMember {
  TargetId target = 0;
  Key key;
  std::string old_name;  // Folded.
};

// Tries rewrites of each old name against that member's key alone: another folder or extension, or
// a word more, fewer or changed. A rewrite that names one member is tried first on all the others.
// `names` are the game's, folded, and `open` is how many targets have no name.
std::vector<Match> find_new_names(const Scheme& scheme, std::span<const MovedMember> members,
                                  std::span<const std::string> names, std::size_t open,
                                  const Cancellation& cancellation);

}  // namespace unhash
