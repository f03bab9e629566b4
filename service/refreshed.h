#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <string>

#include "storage/lookup.h"

namespace unhash {

// A value that takes a scan of the database to make. When the database has changed, a new one is
// made on another thread, and requests get the old one meanwhile (stale-while-revalidate). So none
// waits for a scan of a large game, and those to a small game get a fresh value.
template <class Value>
class Refreshed {
 public:
  using Revision = std::string (*)(const Database&);
  using Make = std::function<std::shared_ptr<const Value>(const Database&)>;

  struct Copy {
    std::shared_ptr<const Value> value;  // Null until the first is made.
    bool is_stale = true;
  };

  Refreshed(std::filesystem::path database, Revision revision_of, Make make)
      : database_(std::move(database)), revision_of_(revision_of), make_(std::move(make)) {}

  // Waits for a new value only for a moment. Throws what making it threw.
  Copy latest(const Database& now) { return get(now, false); }
  // The same, but it waits for the first value.
  Copy required(const Database& now) { return get(now, true); }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds moment{80};

  struct Made {
    std::shared_ptr<const Value> value;
    std::string revision;
    Clock::time_point rests_until;
  };

  Made make() const {
    const Clock::time_point start = Clock::now();
    const Database database(database_, Access::read);
    const ReadTransaction snapshot(database);
    Made made = {make_(database), revision_of_(database)};
    // A search changes the names all the time, and must keep most of the processor.
    if (const auto time = Clock::now() - start; time > moment)
      made.rests_until = Clock::now() + 3 * time;
    return made;
  }

  void take_if_made(Clock::time_point deadline) {
    if (making_.valid() && making_.wait_until(deadline) == std::future_status::ready)
      made_ = making_.get();
  }

  Copy get(const Database& now, bool is_required) {
    const std::string revision = revision_of_(now);
    const std::lock_guard lock(mutex_);
    take_if_made(Clock::now());
    const auto is_stale = [&] { return !made_.value || made_.revision != revision; };
    if (is_stale() && !making_.valid() && Clock::now() >= made_.rests_until) {
      making_ = std::async(std::launch::async, &Refreshed::make, this);
      take_if_made(Clock::now() + moment);
    }
    if (is_required && !made_.value) made_ = making_.get();
    return {made_.value, is_stale()};
  }

  std::filesystem::path database_;
  Revision revision_of_;
  Make make_;
  std::mutex mutex_;
  Made made_;
  std::future<Made> making_;  // Last, as its thread uses the members above.
};

}  // namespace unhash
