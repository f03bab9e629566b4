#pragma once

#include <string_view>
#include <vector>

#include "storage/database.h"
#include "storage/records.h"

namespace unhash {

// In the order they were first imported.
std::vector<StoredScheme> stored_schemes(const Database& database);

// The stored scheme that a `--scheme` option means: a name, or the TOML file it was imported with.
// Throws UsageError if the database has no such scheme.
StoredScheme stored_scheme(const Database& database, std::string_view name_or_file);

// Stores the scheme unless it is there already. Throws InputError if its name is taken by one that
// hashes differently.
SchemeId store_scheme(Database& database, const Scheme& scheme);

}  // namespace unhash
