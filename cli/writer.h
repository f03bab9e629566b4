#pragma once

#include "cli/command.h"
#include "storage/database.h"

namespace unhash {

// Every command that changes a database offers this.
constexpr Option wait_option = {"wait", "", "If another run is writing to DB, wait for it to end"};

// Opens the database that the first operand names, as its only writer.
inline Database open_to_write(const Arguments& arguments, Access access = Access::write) {
  return {arguments.operand(0), access, {arguments.command_line(), arguments.has("wait")}};
}

}  // namespace unhash
