#pragma once

#include <span>
#include <string>

#include "library/unhash.h"
#include "reports/query/catalogue.h"

namespace unhash {

// A line for each key: its known or recovered name under the first of the schemes that has one, or
// else nothing.
std::string names_of_keys(Catalogue& catalogue, std::span<const StoredScheme> schemes,
                          std::span<const unhash_key> numbers);

}  // namespace unhash
