#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace unhash {

// Looks beside `database`, which does not exist yet, for that of a game which has moved to
// `folder`: its archives are gone from where they were, and most of their keys are in the same
// files below `folder`. If there is one, it takes the name of `database`, with its list. Returns
// its old path.
std::optional<std::filesystem::path> adopt_moved_game(
    const std::filesystem::path& folder, const std::filesystem::path& database,
    const std::vector<std::filesystem::path>& keys, const std::string& command);

}  // namespace unhash
