#pragma once

#include <string>
#include <vector>

#include "storage/database.h"

namespace unhash {

// The TOML of each, the newest first.
std::vector<std::string> layout_descriptions(const Database& database);
void store_layout_description(Database& database, const std::string& name, const std::string& toml);

}  // namespace unhash
