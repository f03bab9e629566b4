#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdint>
#include <string>
#include <vector>

#include "tests/support/program.h"

namespace unhash::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Words = std::vector<std::string>;

// Written apart from the program's own, for names that are in lower case already.
inline std::uint32_t joaat(const std::string& name) {
  std::uint32_t hash = 0;
  for (const unsigned char c : name) {
    hash += c;
    hash += hash << 10;
    hash ^= hash >> 6;
  }
  hash += hash << 3;
  hash ^= hash >> 11;
  return hash + (hash << 15);
}

inline std::string joaat_list(const Words& names) {
  std::string list;
  for (const std::string& name : names) list += fmt::format("0x{:08x}\n", joaat(name));
  return list;
}

// A database in a sandbox, driven through the real program.
class Game {
 public:
  Game() = default;
  // With a target for each name, hashed by the program.
  Game(const std::string& scheme, Words names) {
    names.insert(names.begin(), {"hash", "--scheme", scheme, "--"});
    run_ok({"import", path(), "-", "--scheme", scheme, "--base", "hex"}, run_ok(names));
  }

  const Sandbox& files() const { return files_; }
  std::string path() const { return files_.path("game.db"); }

  Outcome import_list(const std::string& list, Words options = {}) const {
    return with_file("import", list, std::move(options));
  }
  Outcome learn(const std::string& list, Words options = {}) const {
    return with_file("learn", list, std::move(options));
  }
  std::string exported(Words options = {}) const {
    options.insert(options.begin(), {"export", path()});
    return run_ok(options);
  }
  Words names() const { return lines_of(exported()); }
  Words unnamed() const { return lines_of(exported({"--unknown"})); }
  std::string sql(const std::string& statements) const {
    const Outcome outcome = Process({"sqlite3", path(), statements}).wait();
    EXPECT_EQ(outcome.err, "");
    return outcome.out;
  }

 private:
  Outcome with_file(const std::string& command, const std::string& list, Words options) const {
    options.insert(options.begin(), {command, path(), files_.write("list.txt", list)});
    return run(options);
  }

  Sandbox files_;
};

}  // namespace unhash::test
