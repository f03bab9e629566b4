#pragma once

#include <filesystem>
#include <vector>

#include "cli/command.h"

namespace unhash {

// Every command that opens archives offers this.
constexpr Option key_option = {"key", "PEM",
                               "A public key for BHD5 indexes, or a folder of them; repeatable"};

inline std::vector<std::filesystem::path> key_paths(const Arguments& arguments) {
  const std::vector<std::string> keys = arguments.texts("key");
  return {keys.begin(), keys.end()};
}

}  // namespace unhash
