#pragma once

#include <vector>

#include "storage/database.h"
#include "storage/records.h"

namespace unhash {

// In the order they were first imported.
std::vector<StoredScheme> stored_schemes(const Database& database);

}  // namespace unhash
