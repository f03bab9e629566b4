#include "ingest/walk.h"

#include <algorithm>
#include <set>

#include "base/file_system.h"

namespace unhash {

bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder,
                                               std::vector<std::string>& skipped) {
  std::error_code absent;
  if (std::filesystem::is_regular_file(folder, absent)) return {folder};
  namespace fs = std::filesystem;
  const fs::path root = real_path(folder);
  std::vector<fs::path> files;
  std::set<fs::path> entered;
  std::set<fs::path> waiting = {folder};
  while (!waiting.empty()) {
    const fs::path path = std::move(waiting.extract(waiting.begin()).value());
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!error && kind_of(path) == FileKind::link && !is_within(real_path(path), root)) {
      skipped.push_back(path.string() + ": a link that leads out of the folder");
    } else if (fs::is_regular_file(status)) {
      files.push_back(path);
    } else if (fs::is_directory(status)) {
      if (!entered.insert(real_path(path)).second) continue;
      for (fs::directory_iterator entry(path, error), end; !error && entry != end;
           entry.increment(error)) {
        waiting.insert(entry->path());
      }
    } else if (!error) {
      skipped.push_back(path.string() + ": not a regular file");
    }
    if (error) skipped.push_back(path.string() + ": cannot read: " + error.message());
  }
  return files;
}

}  // namespace unhash
