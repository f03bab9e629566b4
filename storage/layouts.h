#pragma once

#include <optional>
#include <string>
#include <vector>

#include "storage/database.h"
#include "storage/records.h"

namespace unhash {

// The TOML of each that is in force, the newest first.
std::vector<std::string> layout_descriptions(const Database& database);
void store_layout_description(Database& database, const std::string& name, const std::string& toml,
                              std::optional<RunId> run);

}  // namespace unhash
