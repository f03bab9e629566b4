#pragma once

#include <span>
#include <string>

#include "search/space.h"

namespace unhash {

// Crosses the names that pass through directories of one name: everything that has led to a
// "voices/" with everything that has been found under one. That is every language with every file.
// The smallest such tables come first, up to `most_names` in all.
Space crossed_columns(std::span<const std::string> given, std::span<const std::string> recovered,
                      double most_names);

}  // namespace unhash
