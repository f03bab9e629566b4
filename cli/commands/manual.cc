#include <fmt/core.h>

#include <iostream>
#include <map>

#include "cli/command.h"

namespace unhash {
namespace {

constexpr std::string_view manual_opening = R"(.TH UNHASH 1 "" unhash "User Commands"
.SH NAME
unhash \- recover the file names of games whose archives store only hashes
.SH SYNOPSIS
.B unhash
.IR COMMAND " [" OPERANDS "] [" OPTIONS ]
.br
.B unhash
.I GAME
.br
.B unhash
.RI [ COMMAND ]
.B \-\-help
.br
.B unhash \-\-version
.SH DESCRIPTION
.B unhash
reads the hashes in a game's archives, learns from known names how the game names its files,
searches for the others on a GPU or a CPU, and scores each match against chance.
One database, DB, holds one game.
Results go to standard output; progress and warnings go to standard error.
.PP
.B unhash\-demo
runs all of this on a small example game.
.SH COMMANDS
)";

constexpr std::pair<ExitCode, std::string_view> exit_meanings[] = {
    {ExitCode::success, "Success."},
    {ExitCode::nothing_matched, "Nothing matched."},
    {ExitCode::usage, "The command line is wrong."},
    {ExitCode::input, "An input is unreadable, malformed or past a limit."},
    {ExitCode::storage, "The database or an output file cannot be read or written."},
    {ExitCode::busy, "Another process is writing to the database."},
    {ExitCode::device, "The GPU is missing, or has failed."},
    {ExitCode::game_failed, "A game of a batch failed; the others ran."},
    {ExitCode::internal, "Memory ran out, or unhash has a bug."},
    {ExitCode::interrupted, "Stopped by SIGINT. What was found is kept."},
    {ExitCode::terminated, "Stopped by SIGTERM. What was found is kept."},
};

// Lines that roff prints as they stand, so that what a reader copies from them runs.
std::string roff_text(std::string_view text) {
  static const std::map<char, std::string_view> escapes = {
      {'\n', "\n\\&"}, {'\\', "\\e"},  {'-', "\\-"},   {'\'', "\\(aq"},
      {'`', "\\(ga"},  {'^', "\\(ha"}, {'~', "\\(ti"}, {'"', "\\(dq"}};
  std::string roff = "\\&";
  for (const char c : text) roff += escapes.contains(c) ? escapes.at(c) : std::string_view(&c, 1);
  return roff + '\n';
}

std::string manual_section(const Command& command) {
  std::string roff = ".SS\n" + roff_text(synopsis_of(command)) + roff_text(command.summary);
  // Details hold tables, and are wrapped already.
  if (!command.details.empty()) roff += ".PP\n.nf\n" + roff_text(command.details) + ".fi\n";
  for (const Option& option : command.options) {
    roff += ".TP\n.B " + roff_text(synopsis_of(option)) + roff_text(option.help);
  }
  return roff + ".PP\nExample:\n.RS\n.EX\n" + roff_text(command.example) + ".EE\n.RE\n";
}

ExitCode print_manual(const Arguments& /*arguments*/) {
  std::cout << manual_opening;
  for (const Command& command : commands()) std::cout << manual_section(command);
  std::cout << ".SH EXIT STATUS\n";
  for (const auto& [code, meaning] : exit_meanings) {
    std::cout << fmt::format(".TP\n.B {}\n{}\n", static_cast<int>(code), meaning);
  }
  std::cout << ".SH SEE ALSO\nThe guides in\n.IR share/doc/unhash ,\n"
               "under the prefix that unhash is installed in.\n";
  return ExitCode::success;
}

const Registration manual_command({
    .name = "manual",
    .summary = "Print the manual page, in roff",
    .example = "unhash manual | man -l -",
    .run = print_manual,
});

}  // namespace
}  // namespace unhash
