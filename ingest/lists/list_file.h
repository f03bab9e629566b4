#pragma once

#include <filesystem>
#include <iosfwd>
#include <memory>
#include <string>

namespace unhash {

// The bytes of a list, of which the first have been read to tell its form.
struct ListFile {
  std::string name;
  std::string start;
  std::unique_ptr<std::istream> rest;

  // Moves the rest to `start`.
  void read_whole();
};

// Whether a file that starts so is packed with gzip or zip.
bool is_packed(std::string_view start);

// Unpacks a file that is packed. "-" is standard input. Throws InputError.
ListFile open_list(const std::filesystem::path& path);

}  // namespace unhash
