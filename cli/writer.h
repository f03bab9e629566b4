#pragma once

#include <iostream>

#include "base/text.h"
#include "cli/command.h"
#include "storage/database.h"

namespace unhash {

// Every command that changes a database offers this.
constexpr Option wait_option = {"wait", "", "If another run is writing to DB, wait for it to end"};

// Opens a database as its only writer.
inline Database open_to_write(const std::filesystem::path& path, const Arguments& arguments,
                              Access access) {
  const bool wait = arguments.has("wait");
  if (const auto other = wait ? running_writer(path) : std::nullopt) {
    std::cerr << "Waiting for " << printable(*other) << '\n';
  }
  return {path, access, {arguments.command_line(), wait}};
}

// The same for the database that the first operand names.
inline Database open_to_write(const Arguments& arguments, Access access = Access::write) {
  return open_to_write(arguments.operand(0), arguments, access);
}

}  // namespace unhash
