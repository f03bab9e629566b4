#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace unhash {

// The regular files in and below a folder, sorted. A folder that several links lead to is entered
// once. What cannot be listed or is no regular file goes to `skipped`, as "PATH: why".
std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder,
                                               std::vector<std::string>& skipped);

}  // namespace unhash
