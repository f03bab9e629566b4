#pragma once

#include <memory>
#include <span>
#include <string>

#include "dictionary/tally.h"

// Mixing and ranking lists of pieces of names.
namespace unhash::mentions {

using Ranked = std::shared_ptr<const Fragments>;

Ranked ranked(const Tally& tally);

// Adds the texts of `part`, so that they weigh `share` together. A `power` under 1 evens them out.
void add_share(Tally& all, const Tally& part, double share, float power = 1);

// The `most` heaviest of `texts`, by weights that stand apart from them.
Tally heaviest(const Tally& texts, std::span<const float> weights, std::size_t most);

Tally tally_of(std::span<const std::string> texts, std::string_view before = "");

}  // namespace unhash::mentions
