#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "base/cancellation.h"

namespace unhash {

// The pieces of paths that some files mention, with forward slashes. The likeliest come first, and
// those that are equally likely are shuffled, so that the start of each list is a fair sample.
struct PathClues {
  std::vector<std::string> files;       // With an extension, such as "ui/fire.png" or "fire.png".
  std::vector<std::string> stems;       // Without one, such as "ui/fire".
  std::vector<std::string> folders;     // Such as "ui/icons/".
  std::vector<std::string> words;       // Each as a folder, such as "icons/".
  std::vector<std::string> extensions;  // With their dots.
};

// Reads programs first, and only so much of each file and of them all as takes a few seconds.
PathClues read_path_clues(std::span<const std::filesystem::path> files,
                          const Cancellation& cancellation);

}  // namespace unhash
