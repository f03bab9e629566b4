#pragma once

#include <string_view>
#include <vector>

#include "storage/database.h"
#include "storage/records.h"

namespace unhash {

// In the order they were first imported.
std::vector<StoredScheme> stored_schemes(const Database& database);
// With those whose targets have all been undone or forgotten.
std::vector<StoredScheme> every_scheme(const Database& database);

// The stored scheme that a `--scheme` option means: a name, or the TOML file it was imported with.
// Throws UsageError if the database has no such scheme.
StoredScheme stored_scheme(const Database& database, std::string_view name_or_file);

// Stores the scheme unless it is there already. Throws InputError if its name is taken by one that
// hashes differently. Unless it is `in_use`, that does not make it one of the game's schemes.
SchemeId store_scheme(Database& database, const Scheme& scheme, bool in_use = true);

}  // namespace unhash
