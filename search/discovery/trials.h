#pragma once

#include <vector>

#include "hash/function.h"
#include "hash/spelling.h"
#include "ingest/discovery/key_pool.h"
#include "ingest/discovery/path_clues.h"
#include "search/space.h"

namespace unhash {

// One search for a game's scheme: some guesses at its names, hashed in one way.
struct SchemeTrial {
  HashFunction function;  // It gives 32 bits.
  Spelling spelling;
  Product heads;
  Product tails;
  double worth = 0;  // Its chance of success for each second that it takes.
};

// The worthiest first.
std::vector<SchemeTrial> plan_trials(const KeyPool& pool, const PathClues& clues);

}  // namespace unhash
