#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace unhash {

// An uploaded list as a file, for the readers of lists, in a private folder that goes with it.
class Upload {
 public:
  // `name` is what the list is to be called. Throws UsageError unless it is a bare file name.
  Upload(std::string_view name, std::string_view bytes);

  const std::filesystem::path& path() const { return path_; }
  // A message about the file, with only its name.
  std::string without_folder(const std::string& message) const;

 private:
  struct ScratchFolder {
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    std::filesystem::path path;
  };

  ScratchFolder folder_;
  std::filesystem::path path_;
};

}  // namespace unhash
