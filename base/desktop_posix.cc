#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "base/awake.h"
#include "base/desktop.h"
#include "base/error.h"

namespace unhash {
namespace {

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

ByteStreams::ByteStreams() = default;
ByteStreams::~ByteStreams() = default;

StayAwake::StayAwake() = default;
StayAwake::~StayAwake() = default;

bool terminal_closes_on_exit() {
  return false;
}

std::filesystem::path user_data_folder() {
  std::filesystem::path chosen = environment_value("XDG_DATA_HOME");
  if (chosen.is_absolute()) return chosen;
  const std::filesystem::path home = environment_value("HOME");
  if (home.empty()) throw StorageError("there is no folder for your data: HOME is not set");
  return home / ".local/share";
}

void open_in_browser(const std::string& url) {
  // Without a desktop, xdg-open would start a text browser in our terminal.
  if (environment_value("DISPLAY").empty() && environment_value("WAYLAND_DISPLAY").empty()) return;
  std::string program = "xdg-open";
  std::string address = url;
  const std::array<char*, 3> words = {program.data(), address.data(), nullptr};
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  // In a session of its own, the browser is spared the Ctrl-C that ends this program.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  pid_t child = 0;
  posix_spawnp(&child, words[0], &streams, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
}

}  // namespace unhash
