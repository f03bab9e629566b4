#pragma once

#include <span>
#include <string>
#include <vector>

#include "ingest/matcher.h"
#include "storage/database.h"

namespace unhash {

// As many names as a diagnosis needs, from all over the list.
std::vector<std::string> sample_of(std::span<const std::string> names);

// Says that no name of `file` matches, and under which case, slash, prefix or scheme some would.
std::string no_match_warning(const Database& database, const Matcher& matcher,
                             const std::string& file, std::span<const std::string> sample);

}  // namespace unhash
