#pragma once

#include <span>

#include "storage/names.h"

namespace unhash {

// A name, an example or a word that was trusted, and is so no longer.
struct GoneName {
  std::string text;
  std::optional<RunId> recovered_by;
};

// The recovered names that may have rested on some that have gone. They came with or after those,
// needed the model, and share with them text that no other trusted name has. So do those that
// rested on these.
std::vector<NameId> dependents_of(const Database& database, std::span<const GoneName> gone);

}  // namespace unhash
