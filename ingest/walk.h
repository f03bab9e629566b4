#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace unhash {

// Whether `path` is the folder or lies below it. Both must be real paths.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

// The regular files in and below a folder, sorted. A folder that several links lead to is entered
// once. A link that leads out of the folder is not followed, since private files may lie there. It
// goes to `skipped` as "PATH: why", and so does what cannot be listed or is no regular file.
// A file in the place of the folder gives itself.
std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder,
                                               std::vector<std::string>& skipped);

}  // namespace unhash
