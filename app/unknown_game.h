#pragma once

#include <filesystem>

#include "app/import.h"
#include "search/running/machine.h"

namespace unhash {

// Imports a game's folder, or one file. If it has no archives that hold the game's files, it looks
// for a table of an unknown format, and saves what it finds as TOML beside the database. If there
// is still nothing to import, it throws an InputError that says what was tried.
Imported import_game(Database& database, const std::filesystem::path& game, ImportOptions options,
                     const Machine& machine, const Caller& caller);

}  // namespace unhash
