#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "base/cancellation.h"
#include "base/workers.h"

namespace unhash {

// What an operation tells its caller while it is at work.
struct Event {
  enum class Kind : std::uint8_t {
    progress,  // Each one replaces the last, and they may come many times a second.
    note,      // A step has begun or ended.
    warning,
  };

  Kind kind = Kind::note;
  std::string text;       // For a person. It may quote users' files, control codes and all.
  double seconds = 0;     // Progress only: how long the step has run.
  double share_done = 0;  // Progress only: from 0 to 1, where that is known.
};

using Listener = std::function<void(const Event&)>;

// What an operation gets from whoever calls it.
struct Caller {
  std::string command;  // What the history of runs calls the operation.
  const Cancellation& cancellation;
  const Workers& workers;
  Listener tell = [](const Event&) {};
  // A long operation calls this between its transactions, so that the short ones in the session's
  // queue need not wait for its end. It returns true if any ran, and so may have changed names.
  std::function<bool()> give_way = [] { return false; };
  // For a step that is one long transaction, and that can be cut short and taken up again: calls
  // `step`, and cancels `stop` if another operation is waiting for the session meanwhile.
  std::function<void(Cancellation& stop, const std::function<void()>& step)> until_awaited =
      [](Cancellation&, const std::function<void()>& step) { step(); };

  void note(std::string text) const { tell({Event::Kind::note, std::move(text)}); }
  void warn(std::string text) const { tell({Event::Kind::warning, std::move(text)}); }

  // The cancellation of a step that may take this share of the time that is left.
  Cancellation share_of_time(double share) const {
    if (!cancellation.time_limit()) return {cancellation, std::nullopt};
    return {cancellation, share * cancellation.seconds_left()};
  }
  // The caller of such a step.
  Caller until(const Cancellation& stop) const {
    return {command, stop, workers, tell, give_way, until_awaited};
  }
};

}  // namespace unhash
