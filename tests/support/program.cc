#include "tests/support/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "base/files.h"

namespace unhash::test {
namespace {

std::string setting(const char* variable, const std::string& otherwise) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : otherwise;
}

}  // namespace

Sandbox::Sandbox() {
  std::string pattern = std::filesystem::temp_directory_path() / "unhash-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  root_ = pattern;
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string Sandbox::write(const std::string& name, const std::string& contents) const {
  std::filesystem::create_directories((root_ / name).parent_path());
  std::ofstream(root_ / name, std::ios::binary) << contents;
  return path(name);
}

std::string Sandbox::read(const std::string& name) const {
  return read_file(root_ / name, UINT64_MAX);
}

Process::Process(std::vector<std::string> words, const std::string& input) {
  const std::string in = streams_.write("in", input);
  const std::string out = streams_.write("out", "");
  const std::string err = streams_.write("err", "");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, in.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY, 0);
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  const int error = posix_spawnp(&id_, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot start " + words[0]);
}

Process::~Process() {
  if (id_ == 0) return;
  signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const {
  if (id_ != 0) kill(id_, number);
}

Outcome Process::wait() {
  int status = 0;
  if (id_ == 0 || waitpid(std::exchange(id_, 0), &status, 0) < 0) {
    throw std::runtime_error("no process to wait for");
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

std::string program_path() {
  return setting("UNHASH_PROGRAM", UNHASH_PROGRAM);
}

Outcome run(std::vector<std::string> arguments, const std::string& input) {
  arguments.insert(arguments.begin(), program_path());
  return Process(std::move(arguments), input).wait();
}

std::string run_ok(const std::vector<std::string>& arguments, const std::string& input) {
  const Outcome outcome = run(arguments, input);
  if (outcome.code != 0) {
    throw std::runtime_error("unhash " + arguments.at(0) + " exited with " +
                             std::to_string(outcome.code) + ": " + outcome.err);
  }
  return outcome.out;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream in(text);
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

std::filesystem::path source_path(const std::string& name) {
  return std::filesystem::path(UNHASH_SOURCE_DIR) / name;
}

std::filesystem::path shared_path(const std::string& name) {
  return std::filesystem::path(setting("UNHASH_SHARED", source_path("../shared"))) / name;
}

}  // namespace unhash::test
