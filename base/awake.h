#pragma once

#include <cstdint>

namespace unhash {

// While it lives, Windows does not go to sleep for want of input, though its screen may. One thread
// must both make and destroy it. On Linux it does nothing: `systemd-inhibit` serves there.
class StayAwake {
 public:
  StayAwake();
  StayAwake(const StayAwake&) = delete;
  StayAwake& operator=(const StayAwake&) = delete;
  ~StayAwake();  // NOLINT(performance-trivially-destructible): not on Windows.

 private:
  [[maybe_unused]] std::uint32_t earlier_state_ = 0;
};

}  // namespace unhash
