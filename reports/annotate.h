#pragma once

#include <cstddef>
#include <filesystem>
#include <iosfwd>

#include "storage/database.h"

namespace unhash {

// Copies a text with each hash that has a known or recovered name replaced by that name, and all
// else as it is. "-" is standard input. Returns how many it replaced. Throws InputError.
std::size_t annotate(const Database& database, const std::filesystem::path& file,
                     std::ostream& out);

}  // namespace unhash
