#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace unhash::test {

// A folder that is deleted with all it holds.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  std::string path(const std::string& name = "") const { return (root_ / name).string(); }
  // Makes the folders above it too, and returns its path.
  std::string write(const std::string& name, const std::string& contents) const;
  std::string read(const std::string& name) const;

 private:
  std::filesystem::path root_;
};

struct Outcome {
  int code = 0;  // The exit code, or 128 + the signal that ended it.
  std::string out;
  std::string err;
};

// A child process, killed if it is still running when this goes.
class Process {
 public:
  // The first word is looked up on PATH.
  explicit Process(std::vector<std::string> words, const std::string& input = "");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  int id() const { return id_; }
  void signal(int number) const;
  // What it has written so far.
  std::string out() const { return streams_.read("out"); }
  std::string err() const { return streams_.read("err"); }
  Outcome wait();

 private:
  Sandbox streams_;
  int id_ = 0;
};

// The program under test. UNHASH_PROGRAM overrides it, for tests run away from their build.
std::string program_path();

// Runs the real program to its end.
Outcome run(std::vector<std::string> arguments, const std::string& input = "");
// The same, but throws unless it succeeds. Returns its standard output.
std::string run_ok(const std::vector<std::string>& arguments, const std::string& input = "");

std::vector<std::string> lines_of(const std::string& text);

// A file of the checkout.
std::filesystem::path source_path(const std::string& name);
// A file of the real games and archives, which live beside the checkout or in UNHASH_SHARED.
std::filesystem::path shared_path(const std::string& name = "");

}  // namespace unhash::test

#define SKIP_WITHOUT_SHARED_DATA()                                    \
  if (!std::filesystem::exists(::unhash::test::shared_path("games"))) \
  GTEST_SKIP() << "no real game data at " << ::unhash::test::shared_path()
