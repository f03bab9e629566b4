#pragma once

#include <condition_variable>
#include <mutex>

#include "app/caller.h"
#include "storage/database.h"

namespace unhash {

// A process's only way to write to a database. Operations queue for their turn, from any thread,
// and run in the order they came. The session holds the database's lock only while its queue is not
// empty, so a server that is idle keeps no other program out.
class Session {
 public:
  // With `wait`, a turn waits for another process's lock. Without, it throws BusyError.
  explicit Session(std::filesystem::path database, Access access = Access::write, bool wait = false)
      : path_(std::move(database)), access_(access), wait_(wait) {}

  const std::filesystem::path& path() const { return path_; }
  // Whether no operation is at work or waiting.
  bool is_idle() const;

 private:
  friend class Turn;

  void join_queue(std::unique_lock<std::mutex>& lock);
  void leave_queue();
  // Null for none.
  void cancel_when_awaited(Cancellation* stop);

  std::filesystem::path path_;
  Access access_;
  bool wait_;
  mutable std::mutex mutex_;  // Guards the tickets, and the pointer after them.
  std::condition_variable queue_moved_;
  std::uint64_t next_ticket_ = 0;
  std::uint64_t served_ticket_ = 0;
  Cancellation* cancelled_by_queue_ = nullptr;
  std::optional<Database> database_;  // Only the holder of the served ticket touches it.
};

// One operation's use of a session's database.
class Turn {
 public:
  // Waits for the operations ahead of it. Other processes are told that `command` holds the lock.
  Turn(
      Session& session, const std::string& command, const Listener& tell = [](const Event&) {});
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { session_.leave_queue(); }

  Database& database() { return database_; }
  // `caller`, for an operation that lets the rest of the queue run whenever it gives way.
  Caller yielding(Caller caller);

 private:
  static Database& enter(Session& session, const std::string& command, const Listener& tell);

  Session& session_;
  Database& database_;
};

}  // namespace unhash
