#pragma once

#include <vector>

#include "search/pattern/pattern_tasks.h"
#include "search/running/run.h"

namespace unhash {

// What a search would take.
struct Forecast {
  double names = 0;       // In the tasks' spaces.
  double names_left = 0;  // Those of them that some goal has yet to meet.
  double seconds = 0;
};

Forecast forecast(Database& database, const PatternTasks& pattern, const Machine& machine);

// Weighs what the run's pattern has matched so far.
void weigh_search(Run& run, bool complete);

// Does what the ledger leaves to do of a pattern's tasks, and weighs the matches.
RunSummary search_pattern(Run& run, std::vector<Task> tasks);

}  // namespace unhash
