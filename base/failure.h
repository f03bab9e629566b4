#pragma once

#include <cstdint>
#include <string>

namespace unhash {

// An error, in the form that leaves the program or the library.
struct Failure {
  // The numbers are the program's exit codes and the library's statuses.
  enum class Kind : std::uint8_t {
    usage = 2,
    input = 3,
    storage = 4,
    busy = 5,
    device = 6,
    internal = 70,
    cancelled = 130,
  };

  Kind kind = Kind::internal;
  std::string message;
};

// Describes the exception that is being handled.
Failure current_failure();

}  // namespace unhash
