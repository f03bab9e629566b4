#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>

// Every call to the operating system that the standard library does not cover. A port replaces
// platform_posix.cc and nothing else.
namespace unhash {

// Why the last system call of this thread failed.
std::string last_system_error();

std::int64_t process_id();

// The cores that this process may use, which a container or a cluster can make fewer than the
// machine has.
unsigned usable_cores();

bool is_terminal(std::FILE* stream);

[[nodiscard]] bool flush_to_disk(const std::filesystem::path& file);

}  // namespace unhash
