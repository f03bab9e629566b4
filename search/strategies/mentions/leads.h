#pragma once

#include "hash/scheme.h"
#include "search/strategies/mentions/rules.h"
#include "search/strategies/mentions/weights.h"

namespace unhash::mentions {

// The mentions that a search for unknown rules tries, and the ends that it gives them. Each list
// starts with its most promising.
//
// A rule needs only one example to be found, so a few mentions of each group stand for the rest:
// they come early, and another `salt` picks others.
struct Leads {
  // `open_kinds` counts the unnamed members by what their bytes say that they are. No list grows
  // far past `most`.
  Leads(const Rules& rules, const NameHints& hints, const Tally& open_kinds, std::size_t most,
        std::uint64_t salt);

  std::vector<float> promise;  // Of each mention.
  Ranked files;                // With their ends.
  Tally in_own_folder;         // Each file behind a folder that is named after it.
  Ranked stems;
  Ranked placed_stems;  // Behind the start that the rest of their group has.
  Tally ends;
  Ranked ranked_ends;
};

}  // namespace unhash::mentions
