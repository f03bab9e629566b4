#pragma once

#include "app/batch_file.h"
#include "app/run.h"
#include "reports/patch.h"

namespace unhash {

// What became of one game of a batch.
struct GameResult {
  const BatchGame* game = nullptr;
  std::string outcome = "skipped";  // Or "failed", or that of its run.
  std::string error;
  double seconds = 0;
  std::size_t new_targets = 0;
  std::optional<Patch> patch;
  std::size_t new_known = 0;
  std::optional<RunRecord> run;
  std::vector<std::string> skipped;  // As in Imported.
  std::vector<std::string> written;

  bool failed() const { return outcome == "failed"; }
};

// For each game in turn: imports, learns, recovers for its share of the caller's time, exports and
// reports. A failure ends only that game. `wait` is as for a Session.
std::vector<GameResult> run_batch(const Batch& batch, const Machine& machine, const Caller& caller,
                                  bool wait);

// Format 1 of the summary, which docs/nightly.md describes.
std::string batch_summary(const std::vector<GameResult>& results, double seconds);
void write_batch_summary(const Batch& batch, const std::string& summary);

}  // namespace unhash
