#pragma once

#include <vector>

#include "search/strategies/cover.h"
#include "search/strategies/mentions/leads.h"
#include "search/strategies/mentions/places.h"

namespace unhash::mentions {

// Looks for the first example of a rule, by crossing mentions with starts and ends.
class Exploration {
 public:
  Exploration(const Rules& rules, const NameHints& hints) : rules_(rules), hints_(hints) {}

  // Only the starts and frames that the names have shown since the last call.
  std::vector<Space> follow_up(const Leads& leads, const Budget& budget);
  // Unseen folders and ends too.
  std::vector<Space> explore(const Leads& leads, const FolderLeads& folders, const Places& places,
                             const Budget& budget) const;

 private:
  const Rules& rules_;
  const NameHints& hints_;
  std::uint32_t starts_seen_ = 0;
  std::uint32_t frames_seen_ = 0;
};

}  // namespace unhash::mentions
