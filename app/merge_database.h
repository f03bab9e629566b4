#pragma once

#include <filesystem>

#include "app/learner.h"

namespace unhash {

// Two verdicts on one target that cannot both hold.
struct VerdictConflict {
  std::string hash;
  NameFact ours;
  StoredName theirs;
};

struct MergedDatabase {
  std::size_t new_targets = 0;
  std::size_t new_words = 0;
  std::vector<VerdictConflict> conflicts;  // Ours stand.
  Learned learned;
};

// Takes in the targets, archives, names, examples and words of another database, which it only
// reads. A name that does not hash to its target is left out with a warning.
MergedDatabase merge_database(Database& database, const std::filesystem::path& other,
                              const Caller& caller);

}  // namespace unhash
