#pragma once

#include "cli/command.h"
#include "reports/verdict.h"

// What accept, reject and serve share.
namespace unhash {

std::size_t reweigh_on_all_cores(Database& database);

// Gives the names on the command line this status, and says what changed.
ExitCode judge_names(const Arguments& arguments, Status status);

}  // namespace unhash
