#pragma once

#include <memory>
#include <optional>

#include "base/stopwatch.h"

namespace unhash {

// Says when a run should wind up: at its time limit, or on SIGINT or SIGTERM.
//
// Some steps cannot be interrupted, so the process ends outright on a second signal, and within
// 2 s of SIGTERM. That loses only what was not yet committed.
class Stop {
 public:
  explicit Stop(std::optional<double> time_limit);
  ~Stop();

  // Asks that much sooner than the limit, to leave time for winding up.
  void keep_back(double seconds);

  bool requested() const;
  // The one that arrived, or 0.
  int signal() const;
  double elapsed() const { return clock_.seconds(); }
  std::optional<double> time_limit() const { return time_limit_; }
  // Until it will ask; infinite without a limit.
  double seconds_left() const;

 private:
  struct Listener;
  Stopwatch clock_;
  std::optional<double> time_limit_;
  double kept_back_ = 0;
  std::unique_ptr<Listener> listener_;
};

}  // namespace unhash
