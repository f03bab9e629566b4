#include "search/running/stop.h"

#include <algorithm>
#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <limits>
#include <thread>

namespace unhash {

struct Stop::Listener {
  // Leaves the system time to take back a process's memory and GPU.
  static constexpr double termination_grace = 1.5;
  // `timeout` signals both a process and its group, and that is one request.
  static constexpr double echo = 0.1;

  boost::asio::io_context events{1};
  boost::asio::signal_set signals{events, SIGINT, SIGTERM};
  boost::asio::steady_timer deadline{events};
  boost::asio::steady_timer last_call{events};
  std::atomic<int> signal = 0;
  std::atomic<bool> expired = false;
  Stopwatch since_signal;
  std::thread thread;

  static void set(boost::asio::steady_timer& timer, double seconds, auto ring) {
    using Duration = boost::asio::steady_timer::duration;
    timer.expires_after(duration_cast<Duration>(std::chrono::duration<double>(seconds)));
    timer.async_wait([ring](const boost::system::error_code& cancelled) {
      if (!cancelled) ring();
    });
  }

  void await_signal() {
    signals.async_wait([this](const boost::system::error_code& cancelled, int number) {
      if (!cancelled) receive(number);
    });
  }

  void receive(int number) {
    const auto quit = [number] { std::_Exit(128 + number); };
    if (signal == 0) {
      signal = number;
      since_signal = {};
    }
    if (since_signal.seconds() > echo) quit();
    if (number == SIGTERM) set(last_call, termination_grace, quit);
    await_signal();
  }
};

Stop::Stop(std::optional<double> time_limit)
    : time_limit_(time_limit), listener_(std::make_unique<Listener>()) {
  listener_->await_signal();
  keep_back(0);
  listener_->thread = std::thread([this] { listener_->events.run(); });
}

Stop::~Stop() {
  listener_->events.stop();
  listener_->thread.join();
}

void Stop::keep_back(double seconds) {
  if (!time_limit_) return;
  kept_back_ = seconds;
  boost::asio::post(listener_->events, [listener = listener_.get(), left = seconds_left()] {
    Listener::set(listener->deadline, left, [listener] { listener->expired = true; });
  });
}

bool Stop::requested() const {
  return listener_->expired || signal() != 0;
}

int Stop::signal() const {
  return listener_->signal;
}

double Stop::seconds_left() const {
  if (!time_limit_) return std::numeric_limits<double>::infinity();
  return std::max(0.0, *time_limit_ - kept_back_ - elapsed());
}

}  // namespace unhash
