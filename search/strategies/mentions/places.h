#pragma once

#include "hash/scheme.h"
#include "search/strategies/mentions/rules.h"
#include "search/strategies/mentions/weights.h"

namespace unhash::mentions {

// What the game's files say of folders that no name has shown yet.
struct FolderLeads {
  FolderLeads(const Rules& rules, const std::vector<float>& promise, std::size_t most);

  Tally paths;  // Each with its slash. They may lack a root.
  Tally words;  // That may name a folder, or several levels of one.
  Ranked ranked_words;
};

// Where the mentions of an unknown rule may lie. Each text's share is its probability.
struct Places {
  Places(const Rules& rules, const FolderLeads& leads, const NameHints& hints);

  Tally roots;    // For mentions that have folders of their own.
  Tally starts;   // For any mention.
  Tally parents;  // Of an unseen folder.
};

}  // namespace unhash::mentions
