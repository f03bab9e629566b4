#pragma once

#include "cli/command.h"
#include "reports/verdict.h"

// What the commands that overrule recovered names share.
namespace unhash {

// A name that proved wrong may have lent its support to others. Returns how many lost theirs.
std::size_t reweigh_on_all_cores(Database& database);

// Gives the names on the command line this status, and says what changed.
ExitCode judge_names(const Arguments& arguments, Status status);

}  // namespace unhash
