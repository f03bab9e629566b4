#pragma once

#include <optional>

#include "app/operation.h"
#include "reports/patch.h"

namespace unhash {

// For the end of an import: finds what has changed since the one before, and guesses the names of
// the new members that have the bytes of named ones. Nothing unless both read archives.
std::optional<Patch> follow_patch(Operation& operation);

}  // namespace unhash
