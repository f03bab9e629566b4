#pragma once

#include <string>
#include <vector>

#include "search/strategies/mentions/pricing.h"

// Rules and groups in words, for `query --explain` and `report`.
namespace unhash::mentions {

// Such as "texture=, in lower case, in gfx/*.png".
std::string describe(const Rules& rules, const Derivation& derivation);

struct Lead {
  std::string description;
  std::size_t size = 0;  // How many of its mentions look like names, and have named no file.
  TextId example = 0;
};

// The largest groups of paths and titles of which few or none are resolved.
std::vector<Lead> unresolved_leads(const Rules& rules);

}  // namespace unhash::mentions
