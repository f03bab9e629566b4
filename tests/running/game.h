#pragma once

#include <string>
#include <vector>

#include "tests/support/program.h"

namespace unhash::test {

using Words = std::vector<std::string>;

Words joined(Words first, const Words& second);

// Lines of the hashes of `names`.
std::string hash_lines(const std::string& scheme, const Words& names);

// A small game with regular names, of which some are known.
class SmallGame {
 public:
  explicit SmallGame(std::string scheme, const Words& more_hidden = {});

  // A new database with the game's targets and known names.
  std::string fresh_database();
  void add_targets(const std::string& database, const Words& names) const;

  Sandbox files;
  Words hidden;

 private:
  std::string scheme_;
  int copies_ = 0;
};

// Every recovered name and candidate, with its status, confidence and strategy.
Words findings(const std::string& database);
Words recovered(const std::string& database);

// The first column of each row.
Words ask(const std::string& database, const std::string& sql);
// How many names the latest run tried.
double last_covered(const std::string& database);

// Returns once a run has committed some work, or fails the test.
void await_progress(const std::string& database);

}  // namespace unhash::test
