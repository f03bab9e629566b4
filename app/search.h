#pragma once

#include "app/run.h"
#include "search/pattern/pattern_tasks.h"
#include "storage/listing.h"

namespace unhash {

// The lines of a pattern's <@file>, trimmed, without the blank ones.
std::vector<std::string> read_fragments(const std::string& path);

// What a search would take.
struct Forecast {
  double size = 0;        // How many names the pattern holds.
  double to_try = 0;      // Those that the keys leave to try.
  double share_done = 0;  // Of those, by earlier runs.
  std::size_t open_targets = 0;
  double seconds = 0;
  std::string device;
  double false_matches = 0;
};

Forecast forecast_search(Database& database, const PatternRequest& request, const Machine& machine);
std::string describe(const Forecast& forecast);

struct SearchOutcome {
  RunSummary summary;
  std::size_t open_targets = 0;
  bool resumed = false;  // Earlier runs had done some of it.
  std::vector<std::string> recovered;
  std::vector<PatternCandidate> candidates;  // The best few.
  std::size_t not_kept = 0;                  // Matches that were too unlikely to store.
};

using MatchVisitor = std::function<void(const Match&)>;

// Does what the ledger leaves to do of a pattern, and decides on the matches. Its first note is the
// forecast. `not_kept` is shown each match that is too unlikely to store; the ledger holds none of
// those, so the whole pattern is then searched again.
SearchOutcome search_pattern(Database& database, const PatternRequest& request,
                             const Machine& machine, const Caller& caller,
                             const MatchVisitor& not_kept = {});

}  // namespace unhash
