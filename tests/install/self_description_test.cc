// The manual page and the completion script, read by the programs that they are written for.

#include <gmock/gmock.h>

#include "base/files.h"
#include "base/text.h"
#include "tests/support/program.h"

namespace unhash::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

// The indented lines under a heading of a help text.
std::vector<std::string> help_section(const std::string& help, const std::string& heading) {
  std::vector<std::string> section;
  for (const std::string& line : lines_of(help.substr(help.rfind(heading + ":\n")))) {
    if (line.empty()) break;
    if (line.starts_with(' ')) section.emplace_back(trim(line));
  }
  return section;
}

std::string first_word(const std::string& text) {
  return text.substr(0, text.find(' '));
}

std::vector<std::string> command_names() {
  std::vector<std::string> names = help_section(run_ok({"--help"}), "Commands");
  for (std::string& name : names) name = first_word(name);
  return names;
}

std::vector<std::string> option_names(const std::string& command) {
  std::vector<std::string> names = help_section(run_ok({command, "--help"}), "Options");
  for (std::string& name : names) name = first_word(name.substr(name.find("--")));
  return names;
}

// What bash offers for the last of the words that follow "unhash".
std::vector<std::string> completions(const std::vector<std::string>& words) {
  std::vector<std::string> bash = {"bash", "-c", R"(
    source /dev/stdin
    COMP_WORDS=("$0" "$@") COMP_CWORD=$#
    _unhash
    for offer in "${COMPREPLY[@]}"; do echo "$offer"; done)",
                                   "unhash"};
  bash.insert(bash.end(), words.begin(), words.end());
  const Outcome outcome = Process(bash, run_ok({"completion"})).wait();
  EXPECT_EQ(outcome.err, "");
  return lines_of(outcome.out);
}

TEST(ManualPage, ShowsEveryOptionAndExampleAsHelpDoes) {
  const Outcome page =
      Process({"groff", "-man", "-ww", "-k", "-Tutf8", "-P-cbou", "-rLL=200n"}, run_ok({"manual"}))
          .wait();
  EXPECT_EQ(page.err, "");
  ASSERT_THAT(command_names(), Contains("manual"));
  for (const std::string& command : command_names()) {
    for (const std::string& option : option_names(command)) {
      EXPECT_THAT(page.out, HasSubstr(option));
    }
    const std::vector<std::string> example = help_section(run_ok({command, "-h"}), "Example");
    EXPECT_FALSE(example.empty()) << command;
    for (const std::string& line : example) EXPECT_THAT(page.out, HasSubstr(line));
  }
}

TEST(CommandsPage, ListsEveryCommand) {
  const std::string page = read_file(source_path("docs/commands.md"), 1 << 20);
  for (const std::string& command : command_names()) {
    EXPECT_THAT(page, HasSubstr("| `unhash " + command));
  }
}

TEST(Completion, OffersEveryCommandAndItsOptions) {
  EXPECT_THAT(completions({""}), testing::IsSupersetOf(command_names()));
  EXPECT_THAT(completions({"manu"}), testing::ElementsAre("manual"));
  for (const std::string& command : command_names()) {
    EXPECT_EQ(completions({command, "game.db", "--"}), option_names(command));
  }
}

TEST(Completion, OffersTheChoicesOfAnOption) {
  EXPECT_THAT(completions({"recover", "game.db", "--device", "c"}),
              testing::ElementsAre("cpu", "cuda"));
}

TEST(Completion, LeavesOperandsToBash) {
  EXPECT_THAT(completions({"import", "ga"}), testing::IsEmpty());
}

}  // namespace
}  // namespace unhash::test
