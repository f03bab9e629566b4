#pragma once

#include "app/session.h"
#include "base/platform.h"
#include "cli/command.h"
#include "cli/signals.h"
#include "cli/warn.h"

namespace unhash {

// Every command that changes a database offers this.
constexpr Option wait_option = {"wait", "", "If another run is writing to DB, wait for it to end"};

// A command's turn in a session of its own, on the database that its first operand names. It comes
// before the signals and the clock, so that a wait can be killed and takes none of the time limit.
struct SoleTurn {
  explicit SoleTurn(const Arguments& arguments, Access access = Access::write)
      : session(arguments.operand(0), access, arguments.has("wait")),
        turn(session, arguments.command_line(), print_event) {}

  Session session;
  Turn turn;
  Database& database = turn.database();
};

// The same with a caller, for a command that does not search.
struct Writer : SoleTurn {
  explicit Writer(const Arguments& arguments, Access access = Access::write,
                  Signals::OnInterrupt on_interrupt = Signals::OnInterrupt::end_promptly)
      : SoleTurn(arguments, access),
        signals(on_interrupt),
        caller{arguments.command_line(), signals.cancellation(), workers, print_event} {}

  Signals signals;
  Workers workers{usable_cores()};
  Caller caller;
};

}  // namespace unhash
