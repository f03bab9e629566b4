#pragma once

#include <span>
#include <vector>

#include "storage/database.h"
#include "storage/matches.h"

namespace unhash {

// A row of control_matches.
struct ControlMatch {
  DecoyMatch match;
  double confidence = 0;
  bool provisional = false;
};

// Sorted by name.
std::vector<ControlMatch> control_matches(const Database& database, SchemeId scheme);
void replace_control_matches(Database& database, SchemeId scheme,
                             std::span<const ControlMatch> matches);

// The weights of those from this confidence up, in all schemes.
std::vector<float> control_weights_from(const Database& database, double confidence);

}  // namespace unhash
