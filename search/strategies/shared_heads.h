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

// Goals for the heads of numbered series that run from 1 past 9, with one of the likeliest `tails`
// after the number. The step from 9 to 10 shows which member is which.
std::vector<Goal> series_heads(const Scheme& scheme, std::span<const Goal> goals,
                               const Fragments& tails);

}  // namespace unhash
