#include "app/search_queue.h"

#include <fmt/format.h>

#include <algorithm>

namespace unhash {
namespace {

constexpr double longest_follow_up = 60;
// Verdicts come in bursts, and each would wait for the planning of a follow-up that had begun.
constexpr std::chrono::milliseconds follow_up_delay(1500);

}  // namespace

SearchQueue::SearchQueue(Session& session, const Cancellation& cancellation,
                         SearchQueueOptions options)
    : session_(session), cancellation_(cancellation), options_(std::move(options)) {}

SearchQueue::~SearchQueue() {
  const std::lock_guard lock(mutex_);
  is_closing_ = true;
  if (running_) stop_running_->cancel();
  changed_.notify_all();
}

SearchQueue::Shared SearchQueue::enter(QueuedSearch search) {
  const SearchState state = {++entered_, search.kind, search.subject};
  return latest_[state.kind] = std::make_shared<Entry>(Entry{std::move(search), state});
}

void SearchQueue::begin(Shared entry) {
  running_ = std::move(entry);
  stop_running_.emplace(cancellation_, running_->search.seconds);
}

bool SearchQueue::is_waiting(const Shared& entry) const {
  return std::ranges::count(waiting_, entry) > 0;
}

void SearchQueue::set_aside() {
  if (!running_ || stop_running_->cancelled()) return;
  waiting_.push_front(running_);
  stop_running_->cancel();
}

SearchOutcome SearchQueue::run_in_turn(Entry& entry, Turn& turn, const Listener& tell) {
  {
    const std::lock_guard lock(mutex_);
    entry.has_begun = true;
    changed_.notify_all();
  }
  const auto listen = [&](const Event& event) {
    tell(event);
    const std::lock_guard lock(mutex_);
    if (event.kind == Event::Kind::progress) entry.state.progress = event;
    if (event.kind == Event::Kind::note) entry.state.note = event.text;
  };
  const Machine& machine = options_.machine();
  return entry.search.run(
      turn.database(), machine,
      turn.yielding({entry.search.command, *stop_running_, machine.workers(), listen}));
}

void SearchQueue::finish(std::optional<SearchOutcome> outcome, std::string error) {
  const std::lock_guard lock(mutex_);
  const Shared entry = std::exchange(running_, nullptr);
  if (entry->search.seconds) entry->search.seconds = stop_running_->seconds_left();
  if (outcome) entry->state.progress = progress_event(outcome->summary.progress);
  entry->state.outcome = std::move(outcome);
  if (!is_waiting(entry)) {
    entry->state.has_ended = true;
    entry->state.error = std::move(error);
    ended_ = entry;
  }
  changed_.notify_all();
}

SearchOutcome SearchQueue::run_here(QueuedSearch search, Turn& turn, const Listener& tell) {
  std::unique_lock lock(mutex_);
  const Shared entry = enter(std::move(search));
  begin(entry);
  lock.unlock();
  try {
    SearchOutcome outcome = run_in_turn(*entry, turn, tell);
    finish(outcome, "");
    return outcome;
  } catch (const CancelledError&) {
    // A step that is all or nothing was paused or stopped, which must not end the program.
    finish(std::nullopt, "");
    cancellation_.throw_if_cancelled();
    return {};
  } catch (const std::exception& error) {
    finish(std::nullopt, error.what());
    throw;
  }
}

void SearchQueue::work() {
  for (std::unique_lock lock(mutex_); !is_closing_;) {
    if (running_ || is_paused_ || waiting_.empty()) {
      changed_.wait(lock);
      continue;
    }
    const Shared entry = waiting_.front();
    if (const auto due = entry->due; due > std::chrono::steady_clock::now()) {
      changed_.wait_until(lock, due);
      continue;
    }
    waiting_.pop_front();
    begin(entry);
    lock.unlock();
    std::optional<SearchOutcome> outcome;
    std::string failure;
    try {
      Turn turn(session_, entry->search.command);
      outcome = run_in_turn(*entry, turn, [](const Event&) {});
      after_change(turn.database());
    } catch (const CancelledError&) {  // NOLINT(bugprone-empty-catch): a person asked for that.
    } catch (const std::exception& error) {
      failure = error.what();
    }
    finish(std::move(outcome), std::move(failure));
    lock.lock();
  }
}

void SearchQueue::start(QueuedSearch search) {
  // The search that is set aside first scores what it has, which a caller need not sit out.
  constexpr std::chrono::seconds longest_wait(5);
  std::unique_lock lock(mutex_);
  set_aside();
  const Shared entry = waiting_.emplace_front(enter(std::move(search)));
  is_paused_ = false;
  changed_.notify_all();
  changed_.wait_for(lock, longest_wait, [&] { return entry->has_begun || entry->state.has_ended; });
}

QueuedSearch SearchQueue::recovery(SearchKind kind, std::string command, double seconds,
                                   RecoverRequest request) const {
  request.seed = options_.recover.seed;
  // Without an effort, it would deepen until its time was up.
  if (kind == SearchKind::follow_up)
    request.effort = options_.recover.effort.value_or(RecoveryOptions{}.effort);
  return {kind, std::move(command), fmt::to_string(fmt::join(request.focus.hints, ", ")), seconds,
          [request](Database& database, const Machine& machine, const Caller& caller) {
            return SearchOutcome{recover(database, request, machine, caller)};
          }};
}

void SearchQueue::search_deeper(double seconds) {
  stop(SearchKind::deeper);
  QueuedSearch search = recovery(SearchKind::deeper, "serve: search deeper", seconds, {});
  // An opening that was stopped may have left files unread, and those give the most.
  std::unique_lock lock(mutex_);
  if (const auto found = latest_.find(SearchKind::opening); found != latest_.end()) {
    const SearchState& state = found->second->state;
    if (state.has_ended && !(state.outcome && state.outcome->summary.complete)) {
      search.run = [open = found->second->search.run, deepen = search.run](
                       Database& database, const Machine& machine, const Caller& caller) {
        SearchOutcome opened = open(database, machine, caller);
        return opened.summary.complete ? deepen(database, machine, caller) : opened;
      };
    }
  }
  lock.unlock();
  start(std::move(search));
}

void SearchQueue::try_hints(const std::vector<std::string>& hints) {
  start(recovery(SearchKind::follow_up, fmt::format("serve: hint {}", fmt::join(hints, " ")),
                 longest_follow_up, {.focus = {.hints = hints}}));
}

void SearchQueue::follow_up() {
  const std::lock_guard lock(mutex_);
  if (waiting_.empty() || waiting_.back()->state.kind != SearchKind::follow_up) {
    waiting_.push_back(
        enter(recovery(SearchKind::follow_up, "serve: follow up", longest_follow_up, {})));
  }
  waiting_.back()->due = std::chrono::steady_clock::now() + follow_up_delay;
  changed_.notify_all();
}

void SearchQueue::pause() {
  const std::lock_guard lock(mutex_);
  set_aside();
  is_paused_ = !waiting_.empty();
}

void SearchQueue::resume() {
  const std::lock_guard lock(mutex_);
  is_paused_ = false;
  changed_.notify_all();
}

void SearchQueue::stop(std::optional<SearchKind> kind) {
  std::unique_lock lock(mutex_);
  const auto is_meant = [&](const Shared& entry) {
    return entry && (!kind || entry->state.kind == kind);
  };
  for (const Shared& entry : waiting_) {
    if (is_meant(entry) && entry != running_) entry->state.has_ended = true;
  }
  std::erase_if(waiting_, is_meant);
  is_paused_ = is_paused_ && !waiting_.empty();
  changed_.notify_all();
  if (!is_meant(running_)) return;
  stop_running_->cancel();
  changed_.wait(lock, [&, stopped = running_] { return running_ != stopped; });
}

SearchQueue::Status SearchQueue::status() const {
  const std::lock_guard lock(mutex_);
  Status status = {is_paused_};
  if (!waiting_.empty()) status.current = waiting_.front()->state;
  if (running_ && !is_waiting(running_)) status.current = running_->state;
  if (ended_) status.ended = ended_->state;
  return status;
}

std::optional<SearchState> SearchQueue::latest(SearchKind kind) const {
  const std::lock_guard lock(mutex_);
  const auto found = latest_.find(kind);
  return found == latest_.end() ? std::nullopt : std::optional(found->second->state);
}

}  // namespace unhash
