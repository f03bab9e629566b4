#pragma once

#include <string>

#include "app/run.h"
#include "cli/running.h"

namespace unhash {

// What a command that searches has around its operation: signals, a time limit, a machine, and a
// caller that tells standard error how it is going. On a terminal that is one line, rewritten.
// Elsewhere it is plain lines, ever further apart so that a night's log stays short.
class SearchConsole {
 public:
  SearchConsole(std::string command, const MachineOptions& hardware,
                std::optional<double> time_limit);
  explicit SearchConsole(const Arguments& arguments)
      : SearchConsole(arguments.command_line(), machine_options(arguments),
                      arguments.seconds("time")) {}
  ~SearchConsole() { clear(); }

  const Machine& machine() const { return machine_; }
  const Caller& caller() const { return caller_; }

  // Says, the first time only, if any GPU goes unused. Waits for the engines to open.
  void introduce();
  // Takes the line of progress off the terminal, to make way for other output.
  void clear();

 private:
  void show(const Event& event);

  Signals signals_;
  Cancellation stop_;
  Machine machine_;
  Caller caller_;
  bool introduced_ = false;
  double shown_at_ = 0;
  std::size_t width_ = 0;  // Of what is on the terminal.
};

// What each strategy cost and found.
std::string strategy_table(const RunRecord& run);
std::string found_line(const RunRecord& run);
// A few lines on what a run found, and how it used its time.
std::string closing_lines(const RunSummary& summary, const Machine& machine);

}  // namespace unhash
