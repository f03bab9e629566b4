#include <gmock/gmock.h>

#include <atomic>
#include <ostream>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "base/units.h"
#include "base/workers.h"
#include "tests/support/program.h"

namespace unhash::test {

TEST(Units, DurationsTakeUnitsAndRefuseWhatIsAmbiguous) {
  EXPECT_EQ(parse_duration("90"), 90);
  EXPECT_EQ(parse_duration("1h30m"), 5400);
  EXPECT_EQ(parse_duration("1.5 min"), 90);
  for (const char* bad : {"", "-1s", "1h30", "s", "1e9", "nan", "5x", "99999999d"}) {
    EXPECT_EQ(parse_duration(bad), std::nullopt) << bad;
  }
}

TEST(Units, SizesArePowersOf1024) {
  EXPECT_EQ(parse_bytes("2G"), std::uint64_t{2} << 30);
  EXPECT_EQ(parse_bytes("1.5MiB"), 3U << 19);
  for (const char* bad : {"", "G", "-1G", "2X", "2Gb2", "9999999999T"}) {
    EXPECT_EQ(parse_bytes(bad), std::nullopt) << bad;
  }
}

TEST(Text, PrintableEscapesControlsAndBrokenUtf8) {
  EXPECT_EQ(printable("caf\xC3\xA9\x1B[0m\xFF\xC2\x9B"), "caf\xC3\xA9\\x1b[0m\\xff\\xc2\\x9b");
}

TEST(Files, AFailedWriteLeavesTheOldFileAndNoOther) {
  const Sandbox box;
  const std::string file = box.write("names.txt", "old");
  const auto fail_midway = [](std::ostream& out) {
    out << "new";
    throw InputError("no more");
  };
  EXPECT_THROW(replace_file(file, fail_midway), InputError);
  EXPECT_EQ(box.read("names.txt"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(box.path()), {}), 1);
}

TEST(Files, AReplacedFileKeepsItsModeAndLinks) {
  namespace fs = std::filesystem;
  const Sandbox box;
  const std::string file = box.write("names.txt", "old");
  const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  fs::permissions(file, mode);
  replace_file(file, [](std::ostream& out) { out << "new"; });
  EXPECT_EQ(fs::status(file).permissions(), mode);
  fs::create_hard_link(file, box.path("linked.txt"));
  replace_file(file, [](std::ostream& out) { out << "n"; });
  EXPECT_EQ(box.read("linked.txt"), "n");
  EXPECT_EQ(std::distance(fs::directory_iterator(box.path()), {}), 2);
}

TEST(Workers, NestedLoopsRunEveryIterationAndPassOnFailures) {
  const Workers workers(3);
  std::atomic<std::size_t> sum = 0;
  workers.for_each(
      10, [&](std::size_t i) { workers.for_each(10, [&](std::size_t j) { sum += 10 * i + j; }); });
  EXPECT_EQ(sum, 4950U);
  EXPECT_THROW(workers.for_each(5, [](std::size_t) { throw InputError("bad"); }), InputError);
}

}  // namespace unhash::test
