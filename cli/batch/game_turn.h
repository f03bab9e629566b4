#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/arguments.h"
#include "cli/batch/batch_file.h"
#include "cli/progress.h"

namespace unhash {

// What became of one game of a batch.
struct GameTurn {
  const BatchGame* game = nullptr;
  std::string outcome = "skipped";  // Or "failed", or that of its run.
  std::string error;
  double seconds = 0;
  std::size_t new_targets = 0;
  std::size_t new_known = 0;
  std::optional<RunRecord> run;
  std::vector<std::string> written;
};

// What the games of a batch share.
struct BatchContext {
  const Arguments& arguments;
  const Machine& machine;
  const Stop& stop;
  ProgressLine& progress;
};

// Replaces a file in one step, and makes its folder if need be.
void write_batch_output(const std::filesystem::path& file,
                        const std::function<void(std::ostream&)>& write);

// Imports, learns, recovers for `share` of the time left, exports and reports. A failure ends the
// turn and is noted in it.
GameTurn take_turn(const BatchGame& game, double share, const BatchContext& context);

}  // namespace unhash
