#include "cli/command.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace unhash {
namespace {

std::vector<Command>& registry() {
  static std::vector<Command> all;
  return all;
}

}  // namespace

Registration::Registration(Command command) {
  std::vector<Command>& all = registry();
  const auto place = std::ranges::lower_bound(all, command.name, {}, &Command::name);
  all.insert(place, std::move(command));
}

const std::vector<Command>& commands() {
  return registry();
}

std::string synopsis_of(const Command& command) {
  return fmt::format("unhash {}{}{}{}", command.name, command.operands.empty() ? "" : " ",
                     command.operands, command.options.empty() ? "" : " [OPTIONS]");
}

std::string synopsis_of(const Option& option) {
  const std::string letter = option.letter != 0 ? fmt::format("-{}, ", option.letter) : "";
  return fmt::format("{}--{}{}{}", letter, option.name, option.value.empty() ? "" : " ",
                     option.value);
}

std::string help_for(const Command& command) {
  std::string help = fmt::format("Usage: {}\n\n{}\n", synopsis_of(command), command.summary);
  if (!command.details.empty()) help += fmt::format("\n{}\n", command.details);
  help += "\nOptions:\n";
  std::vector<Option> options = command.options;
  options.push_back({"help", "", "Show this help", 'h'});
  for (const Option& option : options) {
    help += fmt::format("  {:<26} {}\n", synopsis_of(option), option.help);
  }
  help += "\nExample:\n";
  for (const std::string_view line : split(command.example, '\n')) {
    help += fmt::format("  {}\n", line);
  }
  return help;
}

std::string overview() {
  std::string text =
      "unhash recovers the file names of games whose archives store only hashes.\n\n"
      "Usage: unhash COMMAND ...\n"
      "       unhash GAME      (a folder or an archive; short for `unhash open "
      "GAME`)\n\nCommands:\n";
  for (const Command& command : commands()) {
    text += fmt::format("  {:<11} {}\n", command.name, command.summary);
  }
  return text +
         "\nExample:\n"
         "  unhash import game.db GameFolder\n"
         "  unhash learn game.db known.txt\n"
         "  unhash recover game.db --time 60s\n"
         "  unhash export game.db\n\n"
         "`unhash COMMAND --help` explains a command, and `unhash --version` gives the version.\n";
}

}  // namespace unhash
