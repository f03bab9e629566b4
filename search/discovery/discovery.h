#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "base/cancellation.h"
#include "search/engine/engine.h"

// Finds the hash and the table of a game whose format is not known, from the paths that it
// mentions.
namespace unhash {

constexpr double discovery_seconds = 55;  // The time to give it.

struct GameDiscovery {
  // Sentences that say what was found and how sure that is, or what was tried in vain.
  std::vector<std::string> report;
  // A layout with its scheme for each kind of table; for a list of hashes, only the scheme.
  std::vector<std::string> descriptions;
};

// `indexes` are the files that may hold keys, and `mentioning` those that may mention names. With
// `is_list`, the one index is a list of hashes as text. It takes under a minute of processor time.
GameDiscovery discover(std::span<const std::filesystem::path> indexes,
                       std::span<const std::filesystem::path> mentioning, bool is_list,
                       Engine& engine, const Cancellation& stop);

}  // namespace unhash
