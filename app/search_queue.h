#pragma once

#include <array>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <thread>

#include "app/recover.h"
#include "app/search.h"
#include "app/session.h"

namespace unhash {

enum class SearchKind : std::uint8_t { opening, deeper, follow_up, pattern };
constexpr std::array<std::string_view, 4> search_kind_names = {"opening", "deeper", "follow-up",
                                                               "pattern"};

// A search that may be interrupted and called again. The ledger spares it what it has done.
struct QueuedSearch {
  SearchKind kind = SearchKind::deeper;
  std::string command;            // What the history of runs calls it.
  std::string subject;            // Its pattern, or its hints.
  std::optional<double> seconds;  // Its time limit, over all its calls.
  std::function<SearchOutcome(Database&, const Machine&, const Caller&)> run;
};

struct SearchState {
  std::uint64_t number = 0;  // Counts the searches of one queue.
  SearchKind kind = SearchKind::deeper;
  std::string subject;
  bool has_ended = false;
  Event progress;
  std::string note;                      // The last that it gave.
  std::optional<SearchOutcome> outcome;  // Once it has ended, unless it failed or never began.
  std::string error;
};

using AfterChange = std::function<void(Database&)>;

struct SearchQueueOptions {
  std::function<const Machine&()> machine;      // Called when a search begins, on its thread.
  RecoverRequest recover;                       // The effort of a follow-up, and the seed of all.
  AfterChange after_change = [](Database&) {};  // Called at the end of each change's turn.
};

// The searches that go on while a person works on a game, one at a time, on a thread of its own.
// Each takes a turn in the session, and gives way to the person's changes.
class SearchQueue {
 public:
  struct Status {
    bool is_paused = false;
    std::optional<SearchState> current;  // The one that runs, or else the next.
    std::optional<SearchState> ended;    // The one that ended last.
  };

  SearchQueue(Session& session, const Cancellation& cancellation, SearchQueueOptions options);
  SearchQueue(const SearchQueue&) = delete;
  SearchQueue& operator=(const SearchQueue&) = delete;
  ~SearchQueue();

  // Runs the first search on this thread, in a turn that the caller has, and throws its errors. If
  // it is paused or set aside this returns, and the rest is left to the queue's own thread.
  SearchOutcome run_here(QueuedSearch search, Turn& turn, const Listener& tell);
  // Sets aside the search that runs, which goes on after this one. Returns once this has begun.
  void start(QueuedSearch search);
  // Finishes the opening if that was cut short, and raises the effort until the time is up.
  void search_deeper(double seconds);
  void try_hints(const std::vector<std::string>& hints);
  // Searches for what the latest changes lead to. It waits a moment, in case more of them come.
  void follow_up();

  // Each keeps what has been found. A paused queue holds no lock, and starts nothing of its own.
  void pause();
  void resume();
  // Ends the searches of one kind or else all, and returns once they have ended.
  void stop(std::optional<SearchKind> kind = {});

  Status status() const;
  std::optional<SearchState> latest(SearchKind kind) const;
  void after_change(Database& database) const { options_.after_change(database); }

 private:
  struct Entry {
    QueuedSearch search;
    SearchState state;
    std::chrono::steady_clock::time_point due;
    bool has_begun = false;
  };
  using Shared = std::shared_ptr<Entry>;

  QueuedSearch recovery(SearchKind kind, std::string command, double seconds,
                        RecoverRequest request) const;
  void work();
  SearchOutcome run_in_turn(Entry& entry, Turn& turn, const Listener& tell);
  void finish(std::optional<SearchOutcome> outcome, std::string error);
  // These need the mutex.
  Shared enter(QueuedSearch search);
  void begin(Shared entry);
  void set_aside();
  bool is_waiting(const Shared& entry) const;

  Session& session_;
  const Cancellation& cancellation_;
  SearchQueueOptions options_;
  mutable std::mutex mutex_;  // For all that follows, and for the entries.
  std::condition_variable changed_;
  Shared running_;
  std::optional<Cancellation> stop_running_;
  std::deque<Shared> waiting_;  // One that is being set aside is here while it still runs.
  Shared ended_;
  std::map<SearchKind, Shared> latest_;
  std::uint64_t entered_ = 0;
  bool is_paused_ = false;
  bool is_closing_ = false;
  std::jthread thread_{[this] { work(); }};
};

}  // namespace unhash
