#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace unhash {

// Makes a zip file in memory, whose members are stored as they are. It has none of Zip64, so the
// caller keeps it under 4 GiB and `most_files`.
class ZipWriter {
 public:
  static constexpr std::size_t most_files = 65'000;

  void add(std::string_view path, std::string_view bytes);
  std::size_t files() const { return files_; }
  std::size_t size() const { return members_.size(); }
  std::string finish() &&;

 private:
  std::string members_;
  std::string directory_;
  std::size_t files_ = 0;
};

}  // namespace unhash
