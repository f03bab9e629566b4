#include "cli/main.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "base/desktop.h"
#include "base/error.h"
#include "base/failure.h"
#include "base/platform.h"
#include "cli/command.h"
#include "cli/signals.h"
#include "cli/warn.h"

namespace unhash {
namespace {

const Command& command_named(std::string_view name) {
  const auto found = std::ranges::find(commands(), name, &Command::name);
  if (found == commands().end()) throw UsageError(fmt::format("unknown command '{}'", name));
  return *found;
}

// Whether `word` stands in the place of a command, but names none.
bool is_no_command(const std::string& word) {
  return word != "help" && !word.starts_with('-') &&
         std::ranges::find(commands(), word, &Command::name) == commands().end();
}

// Sets `topic` to the words that come before --help in the advice after a usage error.
ExitCode dispatch(std::vector<std::string> words, std::string& topic) {
  if (words.empty()) {
    std::cerr << overview();
    return ExitCode::usage;
  }
  std::error_code absent;
  if (is_no_command(words.front()) && std::filesystem::exists(words.front(), absent))
    words.insert(words.begin(), "open");
  const std::string& first = words.front();
  if (first == "--version") {
    std::cout << "unhash " UNHASH_VERSION << (UNHASH_HAVE_CUDA ? " (CUDA)\n" : " (CPU only)\n");
    return ExitCode::success;
  }
  if (first == "--help" || first == "-h" || first == "help") {
    std::cout << (words.size() > 1 ? help_for(command_named(words[1])) : overview());
    return ExitCode::success;
  }
  const Command& command = command_named(first);
  topic += ' ' + first;
  const Arguments arguments(command, {words.begin() + 1, words.end()});
  if (!arguments.has("help")) return command.run(arguments);
  std::cout << help_for(command);
  return ExitCode::success;
}

ExitCode report_failure(Failure failure, const std::string& topic) {
  if (failure.kind == Failure::Kind::usage)
    failure.message += fmt::format("\nSee `{} --help`.", topic);
  finish_warnings();
  print_message("unhash: ", failure.message);
  return failure.kind == Failure::Kind::cancelled ? signal_exit_code() : ExitCode(failure.kind);
}

ExitCode run_program(const std::vector<std::string>& words) {
  std::string topic = "unhash";
  try {
    const ExitCode code = dispatch(words, topic);
    finish_warnings();
    if (!std::cout.flush()) throw StorageError("standard output: " + last_system_error());
    return code;
  } catch (...) {
    return report_failure(current_failure(), topic);
  }
}

// After a double click or a drop, the window would close before anyone had read why. Other
// commands do not wait, since Task Scheduler too gives a program a window of its own.
void keep_failure_on_screen(const std::vector<std::string>& words, ExitCode code) {
  if (code == ExitCode::success || code == signal_exit_code()) return;
  if (!words.empty() && words.front() != "open" && !is_no_command(words.front())) return;
  if (!terminal_closes_on_exit() || !is_terminal(stdin)) return;
  std::cerr << "\nDrop a game's folder on unhash.exe to name its files. Press Enter to close.";
  std::cin.get();
}

}  // namespace
}  // namespace unhash

// NOLINTNEXTLINE(bugprone-exception-escape): only bad_alloc can.
int unhash_main(int count, char** words) noexcept {
  const unhash::ByteStreams streams;
  std::ios::sync_with_stdio(false);
  unhash::survive_file_size_limit();
  const std::vector<std::string> arguments(words + 1, words + count);
  const unhash::ExitCode code = unhash::run_program(arguments);
  std::cout.flush();
  unhash::keep_failure_on_screen(arguments, code);
  return static_cast<int>(code);
}
