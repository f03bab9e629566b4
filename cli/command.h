#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.h"

namespace unhash {

enum class ExitCode {
  success = 0,
  nothing_matched = 1,
  usage = 2,
  input = 3,
  storage = 4,
  busy = 5,
  device = 6,
  game_failed = 7,
  internal = 70,
  interrupted = 130,  // As a shell reports SIGINT and SIGTERM.
  terminated = 143,
};

struct Option {
  std::string_view name;   // Without the dashes.
  std::string_view value;  // What help calls its value; empty for a flag.
  std::string_view help;
  char letter = 0;  // Its short form, if it has one.
};

constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

// All that parsing, --help, the man page and completion know of a command.
struct Command {
  std::string_view name;
  std::string_view operands;  // Such as "DB FILE...".
  std::size_t fewest_operands = 0;
  std::size_t most_operands = 0;
  std::string_view summary;  // One line.
  std::string_view details;
  std::string_view example;
  std::vector<Option> options;
  ExitCode (*run)(const Arguments&) = nullptr;
};

// Each file in commands/ defines one of these, and so adds its command to the program.
struct Registration {
  explicit Registration(Command command);
};

// Sorted by name.
const std::vector<Command>& commands();

std::string synopsis_of(const Command& command);  // unhash learn DB FILE... [OPTIONS]
std::string synopsis_of(const Option& option);    // -o, --output FILE

std::string help_for(const Command& command);
std::string overview();

}  // namespace unhash
