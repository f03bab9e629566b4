#pragma once

#include <map>
#include <string>
#include <vector>

#include "search/weighing/judge.h"
#include "storage/rounds.h"

namespace unhash {

enum class Weighing : std::uint8_t {
  final,
  preview,  // Stores only what it accepts, marked so that the final weighing can start afresh.
};

// Weighs a scheme's matches with its stored candidates, stores the verdicts and credits the run.
// Matches of other schemes are passed over. Adds the names accepted by each strategy to `found`.
void pass_verdicts(Database& database, std::optional<RunId> run, Judge& judge,
                   const StoredScheme& scheme, const std::vector<Match>& matches, Weighing weighing,
                   Yields& found);

std::size_t total_of(const Yields& found);

}  // namespace unhash
