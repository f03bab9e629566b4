#pragma once

#include <deque>
#include <mutex>

#include "app/session.h"
#include "library/options.h"
#include "reports/query/catalogue.h"
#include "search/running/machine.h"

namespace unhash {

// What the library keeps of an open game: a session to write through, a connection to read from,
// and the machine that its searches share. Any thread may use it.
class GameHandle {
 public:
  // Each kind of work returns the reply to the call.
  using Write = std::function<std::string(Database&, const Caller&)>;
  using Search = std::function<std::string(Database&, const Machine&, const Caller&)>;
  using Read = std::function<std::string(Catalogue&)>;

  GameHandle(const std::filesystem::path& path, const CallOptions& options);

  void listen(Listener listener);
  // Cancels the operations that have begun. It takes no lock, so a signal handler may call it.
  void cancel() { cancellation_.load()->cancel(); }

  // These two run an operation in its turn. The history of runs calls it `command`.
  std::string write(const std::string& command, const Write& work);
  std::string search(const std::string& command, std::optional<double> time_limit,
                     const Search& work);
  // Shows `work` the database as it is at one moment.
  std::string read(const Read& work);

 private:
  struct Reader {
    explicit Reader(const std::filesystem::path& path) : database(path, Access::read) {}

    Database database;
    Catalogue catalogue{database};
  };

  Caller new_caller(const std::string& command);
  std::string take_turn(const Caller& caller, const Write& work);

  Session session_;
  bool waits_;
  MachineOptions hardware_;
  Workers workers_;

  std::mutex mutex_;  // Guards the next two.
  Listener listener_ = [](const Event&) {};
  // A cancellation cannot be taken back, so later operations get a new one.
  std::deque<Cancellation> cancellations_{1};
  std::atomic<Cancellation*> cancellation_ = &cancellations_.back();

  std::timed_mutex machine_mutex_;
  std::optional<Machine> machine_;  // The first search opens it, as a GPU takes a second to start.

  std::mutex reader_mutex_;
  std::optional<Reader> reader_;
};

}  // namespace unhash
