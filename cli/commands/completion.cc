#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "cli/command.h"

namespace unhash {
namespace {

// Where the function offers nothing, `-o default` has bash offer file names.
constexpr std::string_view completion_script = R"(# Bash completion, written by `unhash completion`.
_unhash() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} offers=
  if ((COMP_CWORD == 1)); then
    offers='{}--help --version'
  else
    case "${{COMP_WORDS[1]}} $before $word" in
{}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$word")
}}
complete -o default -F _unhash unhash
)";

std::string completion_cases(const Command& command) {
  std::string cases;
  std::string names;
  for (const Option& option : command.options) {
    names += fmt::format("--{} ", option.name);
    std::string choices(option.value);
    std::ranges::replace(choices, '|', ' ');
    if (choices == option.value) continue;
    cases += fmt::format("      '{} --{} '*) offers='{}' ;;\n", command.name, option.name, choices);
  }
  return cases + fmt::format("      '{} '*' -'*) offers='{}--help' ;;\n", command.name, names);
}

ExitCode print_completion(const Arguments& /*arguments*/) {
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    names += fmt::format("{} ", command.name);
    cases += completion_cases(command);
  }
  std::cout << fmt::format(completion_script, names, cases);
  return ExitCode::success;
}

const Registration completion_command({
    .name = "completion",
    .summary = "Print the script that completes commands and options in bash",
    .example = "source <(unhash completion)",
    .run = print_completion,
});

}  // namespace
}  // namespace unhash
