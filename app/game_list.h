#pragma once

#include <filesystem>

#include "app/operation.h"

namespace unhash {

// `open` keeps a game's known and recovered names in a text file beside its database.
std::filesystem::path game_list_of(const std::filesystem::path& database);
// A copy of that list as it was last written, which shows what a person has added since.
std::filesystem::path written_list_of(const std::filesystem::path& database);

struct SyncedList {
  std::size_t names = 0;    // That the list holds now.
  std::size_t by_hand = 0;  // The lines that a person had added.
};

// Learns the lines that were added to the list by hand, and then brings it up to date.
SyncedList sync_game_list(Database& database, const Caller& caller);

}  // namespace unhash
