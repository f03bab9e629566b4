#pragma once

#include <filesystem>
#include <vector>

#include "cli/command.h"

namespace unhash {

constexpr Option layout_option = {"layout", "FILE",
                                  "A TOML description of a table, which DB keeps; repeatable"};

inline std::vector<std::filesystem::path> layout_paths(const Arguments& arguments) {
  const std::vector<std::string> files = arguments.texts("layout");
  return {files.begin(), files.end()};
}

}  // namespace unhash
