#include "library/game_handle.h"

#include <thread>

#include "base/platform.h"

namespace unhash {
namespace {

constexpr std::chrono::milliseconds poll_interval{50};

MachineOptions hardware_of(const CallOptions& options) {
  MachineOptions hardware;
  hardware.device = Device(options.choice("device", {"auto", "cpu", "cuda"}).value_or(0));
  hardware.threads = options.number("threads", 1, 1024).value_or(usable_cores());
  hardware.memory = options.number("memory", least_memory, INT64_MAX).value_or(hardware.memory);
  return hardware;
}

// Refuses an operation that a callback starts, since it would wait for the one that called back.
class SoleOperationOfThread {
 public:
  explicit SoleOperationOfThread(const GameHandle& game) : game_(&game), outer_(innermost) {
    for (const auto* other = outer_; other != nullptr; other = other->outer_) {
      if (other->game_ == game_)
        throw UsageError("a callback cannot change the game that calls it");
    }
    innermost = this;
  }
  SoleOperationOfThread(const SoleOperationOfThread&) = delete;
  SoleOperationOfThread& operator=(const SoleOperationOfThread&) = delete;
  ~SoleOperationOfThread() { innermost = outer_; }

 private:
  static inline thread_local const SoleOperationOfThread* innermost = nullptr;

  const GameHandle* game_;
  const SoleOperationOfThread* outer_;
};

}  // namespace

// The path is made absolute, as the caller may change its folder.
GameHandle::GameHandle(const std::filesystem::path& path, const CallOptions& options)
    : session_(absolute(path), Access::write),
      waits_(options.flag("wait").value_or(false)),
      hardware_(hardware_of(options)),
      workers_(hardware_.threads) {
  std::error_code absent;
  const bool is_new = !exists(path, absent) || file_size(path, absent) == 0;
  if (is_new && options.flag("create").value_or(true)) {
    Session creating(path, Access::create, waits_);
    const Turn turn(creating, "library: open");
  }
  reader_.emplace(session_.path());
}

void GameHandle::listen(Listener listener) {
  const std::scoped_lock lock(mutex_);
  listener_ = std::move(listener);
}

Caller GameHandle::new_caller(const std::string& command) {
  const std::scoped_lock lock(mutex_);
  if (cancellations_.back().cancelled()) cancellation_ = &cancellations_.emplace_back();
  return {"library: " + command, cancellations_.back(), workers_, listener_};
}

std::string GameHandle::take_turn(const Caller& caller, const Write& work) {
  // A second copy of SQLite in the process, such as that of Python's sqlite3 module, does not see
  // our locks, and may have deleted the log that the reader has open. A writer must not share that.
  {
    const std::scoped_lock lock(reader_mutex_);
    reader_.reset();
  }
  // It polls for another process's lock, because the session's own wait cannot be cancelled.
  std::optional<Turn> turn;
  while (!turn) {
    caller.cancellation.throw_if_cancelled();
    try {
      turn.emplace(session_, caller.command);
    } catch (const BusyError&) {
      if (!waits_) throw;
      std::this_thread::sleep_for(poll_interval);
    }
  }
  return work(turn->database(), turn->yielding(caller));
}

std::string GameHandle::write(const std::string& command, const Write& work) {
  const SoleOperationOfThread sole(*this);
  return take_turn(new_caller(command), work);
}

std::string GameHandle::search(const std::string& command, std::optional<double> time_limit,
                               const Search& work) {
  const SoleOperationOfThread sole(*this);
  const Caller untimed = new_caller(command);
  // A search gives way to short operations, but its engines can serve no other search meanwhile.
  std::unique_lock lock(machine_mutex_, std::defer_lock);
  while (!lock.try_lock_for(poll_interval)) untimed.cancellation.throw_if_cancelled();
  const Machine& machine = machine_ ? *machine_ : machine_.emplace(hardware_);
  return take_turn(untimed, [&](Database& database, const Caller& caller) {
    const Cancellation stop(caller.cancellation, time_limit);
    return work(database, machine, caller.until(stop));
  });
}

std::string GameHandle::read(const Read& work) {
  const std::scoped_lock lock(reader_mutex_);
  Reader& reader =
      reader_ && !reader_->database.is_outdated() ? *reader_ : reader_.emplace(session_.path());
  const ReadTransaction moment(reader.database);
  reader.catalogue.refresh();
  return work(reader.catalogue);
}

}  // namespace unhash
