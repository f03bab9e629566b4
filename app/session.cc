#include "app/session.h"

#include <memory>

namespace unhash {

bool Session::is_idle() const {
  const std::lock_guard lock(mutex_);
  return served_ticket_ == next_ticket_;
}

void Session::join_queue(std::unique_lock<std::mutex>& lock) {
  const std::uint64_t ticket = next_ticket_++;
  if (cancelled_by_queue_ != nullptr) cancelled_by_queue_->cancel();
  queue_moved_.wait(lock, [&] { return served_ticket_ == ticket; });
}

void Session::leave_queue() {
  const std::lock_guard lock(mutex_);
  if (++served_ticket_ == next_ticket_) database_.reset();
  queue_moved_.notify_all();
}

void Session::cancel_when_awaited(Cancellation* stop) {
  const std::lock_guard lock(mutex_);
  cancelled_by_queue_ = stop;
  if (stop != nullptr && served_ticket_ + 1 < next_ticket_) stop->cancel();
}

Turn::Turn(Session& session, const std::string& command, const Listener& tell)
    : session_(session), database_(enter(session, command, tell)) {}

Database& Turn::enter(Session& session, const std::string& command, const Listener& tell) {
  std::unique_lock lock(session.mutex_);
  session.join_queue(lock);
  lock.unlock();
  if (session.database_) return *session.database_;
  try {
    if (const auto other = session.wait_ ? running_writer(session.path_) : std::nullopt)
      tell({Event::Kind::note, "Waiting for " + *other});
    return session.database_.emplace(session.path_, session.access_,
                                     WriterOptions{command, session.wait_});
  } catch (...) {
    session.leave_queue();
    throw;
  }
}

Caller Turn::yielding(Caller caller) {
  caller.give_way = [this] {
    std::unique_lock lock(session_.mutex_);
    if (session_.served_ticket_ + 1 == session_.next_ticket_) return false;
    ++session_.served_ticket_;
    session_.queue_moved_.notify_all();
    session_.join_queue(lock);
    return true;
  };
  caller.until_awaited = [this](Cancellation& stop, const std::function<void()>& step) {
    const auto forget = [](Session* session) { session->cancel_when_awaited(nullptr); };
    const std::unique_ptr<Session, decltype(forget)> watching(&session_);
    session_.cancel_when_awaited(&stop);
    step();
  };
  return caller;
}

}  // namespace unhash
