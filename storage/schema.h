#pragma once

#include "storage/database.h"

namespace unhash {

// Checks that the file is ours and not from a later release, then creates or migrates its tables.
void prepare_schema(Database& database, Access access);

}  // namespace unhash
