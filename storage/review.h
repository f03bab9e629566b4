#pragma once

#include <optional>
#include <string_view>

#include "storage/lookup.h"

namespace unhash {

// Stores `name` as rejected, in place of the target's record of it, if it has one.
void store_rejection(Database& database, RunId run, TargetId target, std::string_view name,
                     std::optional<NameId> record);

}  // namespace unhash
