// Where the program takes its shared libraries from.

#include <gmock/gmock.h>

#include "tests/support/program.h"

namespace unhash::test {
namespace {

TEST(Libraries, AreNotTakenFromTheCurrentFolder) {
  const Sandbox game;
  for (const char* name : {"libc.so.6", "libstdc++.so.6", "libunhash.so.0", "libz.so.1"}) {
    game.write(name, "Games bring their own libraries.");
  }
  const std::string program = std::filesystem::absolute(program_path()).string();
  const Outcome outcome = Process({"env", "--chdir", game.path(), program, "--version"}).wait();
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, testing::StartsWith("unhash "));
}

}  // namespace
}  // namespace unhash::test
