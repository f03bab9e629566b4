#pragma once

#include <span>
#include <vector>

#include "search/task.h"

namespace unhash {

// Goals for the unseen heads that several targets share. Taking a likely tail off a target leaves
// the hash of what comes before it; where different tails leave the same hash for different
// targets, those are a family, and only their head is left to find. The function must run
// backwards.
std::vector<Goal> shared_heads(const Scheme& scheme, std::span<const Goal> goals,
                               const Fragments& tails, double steps, const Workers& workers);

}  // namespace unhash
