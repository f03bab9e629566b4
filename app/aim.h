#pragma once

#include "search/focus.h"
#include "storage/database.h"

namespace unhash {

// Where a user wants a search aimed, as they typed it.
struct Aim {
  std::vector<std::string> only;  // Hashes, and files that list some.
  std::vector<std::string> archives;
  std::string directory;
  std::vector<std::string> hints;
};

// Throws UsageError if the hashes or the archives leave no target.
Focus focus_for(const Database& database, const Aim& aim, std::vector<std::string>& warnings);

}  // namespace unhash
