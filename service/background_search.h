#pragma once

#include <future>
#include <mutex>

#include "app/search.h"
#include "app/session.h"
#include "base/json.h"
#include "service/body.h"

namespace unhash {

using AfterChange = std::function<void(Database&)>;

// A pattern search on a thread of its own, which has the session's turn until it ends.
class BackgroundSearch {
 public:
  // Throws BusyError if another run is at work, and InputError for a bad pattern.
  BackgroundSearch(Session& session, const SearchBody& body, const Cancellation& parent,
                   const AfterChange& after_change);
  BackgroundSearch(const BackgroundSearch&) = delete;
  BackgroundSearch& operator=(const BackgroundSearch&) = delete;
  ~BackgroundSearch() { stop(); }

  // Keeps what it has found, and returns once it has ended.
  void stop();
  Json state() const;

 private:
  void run(std::unique_ptr<Turn> turn, const std::string& command, const AfterChange& after_change);

  PatternRequest request_;
  Cancellation stop_;
  mutable std::mutex mutex_;  // For the next three.
  Event progress_;
  std::optional<SearchOutcome> outcome_;
  std::string error_;
  std::future<void> thread_;
};

}  // namespace unhash
