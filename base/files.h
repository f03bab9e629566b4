#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <string>

namespace unhash {

// In these three, "-" is standard input. They throw InputError.
std::string input_name(const std::filesystem::path& path);
std::unique_ptr<std::istream> open_input(const std::filesystem::path& path);
// Refuses a file of more than `limit` bytes.
std::string read_file(const std::filesystem::path& path, std::uint64_t limit);

// Lets `write` fill a temporary file, then puts that in the place of `path`: a reader sees the old
// contents or the new, never a part. The file keeps its mode, owner and links. Where only writing
// over it can keep those, or Windows has it open in another program, it is written over. Throws
// StorageError.
void replace_file(const std::filesystem::path& path,
                  const std::function<void(std::ostream&)>& write);

}  // namespace unhash
