#pragma once

#include <map>
#include <optional>
#include <vector>

#include "names/training.h"
#include "storage/matches.h"
#include "storage/names.h"
#include "storage/rounds.h"

namespace unhash {

// Turns scored matches into recovered names and candidates.

enum class Finality : std::uint8_t {
  final,
  // The search is unfinished, and keeps its matches. What is stored now is marked provisional, and
  // the next final decision treats it as undecided, so stopping early changes no outcome.
  provisional,
};

// Which stored candidates a decision scores again.
enum class Rescoring : std::uint8_t { all, of_matched_targets };

// How many names each strategy had accepted, and how many of all those were not recovered before.
struct Accepted {
  StrategyYields by_strategy;
  std::size_t fresh = 0;
};

// Scores the matches with the stored candidates, stores the outcome and credits the run. The order
// of the matches makes no difference.
Accepted decide_names(Database& database, std::optional<RunId> run, Training& training,
                      const Matches& matches, Finality finality,
                      Rescoring rescoring = Rescoring::all);

// The matches that no decision could store, since their targets have likelier ones.
Matches hopeless_matches(const Database& database, Training& training, Matches matches);

}  // namespace unhash
