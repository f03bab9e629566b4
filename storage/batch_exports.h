#pragma once

#include "storage/database.h"
#include "storage/records.h"

namespace unhash {

// The last run whose names have reached a file, or 0. A file that is new to the database starts at
// the latest run.
RunId last_export_to(Database& database, std::string_view path);
// Notes that the names of all runs so far have reached it.
void note_export_to(Database& database, std::string_view path);

}  // namespace unhash
