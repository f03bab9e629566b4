#pragma once

#include <span>
#include <vector>

#include "search/strategies/mentions/rules.h"

namespace unhash::mentions {

// A target whose name is a mention, behind a start of which only the hash is known.
struct Unplaced {
  TargetId target = 0;
  std::uint64_t start = 0;
  Form form;
};

// Takes unresolved file names off the targets' hashes. A value that is left by more of them than
// chance explains is the hash of a start that they share. The hash must run backwards.
std::vector<Unplaced> find_unplaced(const Rules& rules, std::span<const float> promise,
                                    const Scheme& scheme, std::span<const Target> open,
                                    const Workers& workers);

}  // namespace unhash::mentions
