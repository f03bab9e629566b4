#pragma once

#include <functional>
#include <string_view>

#include "storage/database.h"
#include "storage/records.h"

namespace unhash {

// Visits each named target of a scheme, in no set order, with the name that `export` gives it. The
// text is valid only during the visit.
void for_each_believed_name(const Database& database, SchemeId scheme,
                            const std::function<void(Key, std::string_view name)>& visit);

}  // namespace unhash
