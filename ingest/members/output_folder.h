#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "ingest/archives/byte_range.h"

namespace unhash {

// A name as a path that stays inside any folder, and that this system can give to a file. Nothing
// if it cannot be one.
std::optional<std::filesystem::path> safe_path(std::string_view name);

// The same for a member's name, with the ending of its part.
std::optional<std::filesystem::path> path_of_member(std::string name, std::string_view ending);

// A folder that takes whole files only, and never through a link.
class OutputFolder {
 public:
  // Makes it if need be. Nothing replaces a database, or the `archive` that is being read.
  OutputFolder(std::filesystem::path root, bool overwrite, std::filesystem::path archive);

  // Throws InputError if something is in the way of a file at `path`, which is a safe_path.
  void check(const std::filesystem::path& path) const;

  // `fill` gives the contents and then returns their path, which is checked. Throws StorageError
  // if they cannot be written.
  void write(const std::function<std::filesystem::path(const Sink&)>& fill) const;

 private:
  std::filesystem::path root_;
  bool overwrite_;
  std::filesystem::path archive_;
};

}  // namespace unhash
