#pragma once

#include <initializer_list>
#include <vector>

#include "app/recover.h"
#include "cli/command.h"
#include "cli/signals.h"
#include "search/pattern/pattern_tasks.h"

// What the commands that search have in common.
namespace unhash {

constexpr Option time_option = {"time", "TIME", "Stop after this long, such as 90s, 15m or 8h"};
constexpr Option effort_option = {"effort", "1-9",
                                  "Work in a round, each level 8 times the last (default 3)"};
constexpr Option seed_option = {"seed", "N", "Seed of the random guesses (default 0)"};
constexpr Option json_option = {"json", "", "Print the outcome as one line of JSON"};
constexpr Option threads_option = {"threads", "N", "CPU threads (default: one for each core)"};
constexpr Option memory_option = {"memory", "SIZE", "Host memory to stay within (default 2G)"};

// `options`, then those that choose the hardware.
std::vector<Option> with_machine_options(std::initializer_list<Option> options);
MachineOptions machine_options(const Arguments& arguments);
// For a command that plans or scores, and so leaves the GPUs alone.
MachineOptions host_options(const Arguments& arguments);

// The value of -o, which must be given.
std::string output_path(const Arguments& arguments);

RecoverRequest recover_request(const Arguments& arguments);

constexpr Option order_option = {"order", "exhaustive|random",
                                 "The order to try a pattern's names in (default exhaustive)"};
constexpr Option pattern_scheme_option = {"scheme", "NAME", "Try only the targets of this scheme"};

constexpr Option only_option = {"only", "FILE|HASH", "Try only these targets; may be repeated"};
constexpr Option archive_option = {"archive", "NAME",
                                   "Try only the targets in this archive; may be repeated"};
// From those two, --under and --hint.
Focus focus_of(const Arguments& arguments, const Database& database);
// Says so on standard error if the run has settled the scheme of some archives.
void print_settled_scheme(const RunSummary& summary);

// For the pattern that is the second operand.
PatternRequest pattern_request(const Arguments& arguments);

}  // namespace unhash
