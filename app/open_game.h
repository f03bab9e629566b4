#pragma once

#include <filesystem>
#include <vector>

#include "app/harvest.h"
#include "app/recover.h"

namespace unhash {

struct OpenRequest {
  std::filesystem::path game;                // A folder, or one archive.
  std::vector<std::filesystem::path> lists;  // Of names that are known already.
  HarvestOptions harvest;                    // Its keys serve the import too.
  RecoverRequest recover;
};

// Where the work on a game is kept, among the user's data. It is the same for every path to `game`,
// and differs for two games whose folders have one name. Makes the folder that holds it. Throws
// UsageError if that would be inside the game's. A game that has moved takes its database along,
// which `tell` is told.
std::filesystem::path database_for_game(const OpenRequest& request, const std::string& command,
                                        const Listener& tell);

// Imports, learns, harvests and recovers, and keeps the game's list up to date as it goes. The
// harvest gets at most half of the caller's time. Each step keeps what it has done, so opening a
// game again does only new searches. From the first note on, others can read the database.
RunSummary open_game(Database& database, const OpenRequest& request, const Machine& machine,
                     const Caller& caller);

}  // namespace unhash
