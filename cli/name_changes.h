#pragma once

#include <ostream>
#include <span>

#include "cli/command.h"
#include "names/update.h"

namespace unhash {

// Says what an operation did to names besides making them known.
void print_side_effects(const NameChanges& changes);

// `accept` and `reject`: gives the names on the command line this status, and says what changed.
ExitCode review_command_names(const Arguments& arguments, Status status);

}  // namespace unhash
