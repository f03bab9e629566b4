#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

// What std::filesystem lacks, or gets wrong on Windows, where it sees no links, refuses long paths
// and tells apart two spellings of one name.
namespace unhash {

enum class FileKind : std::uint8_t { absent, file, folder, link, other };

// A link is not followed. On Windows, junctions and mount points are links too.
FileKind kind_of(const std::filesystem::path& path);

// The one absolute path that every way to a file shares. The file need not exist. Where the links
// cannot be followed, the path is only made absolute.
std::filesystem::path real_path(const std::filesystem::path& path);

// Whether the system takes this for the name of a plain file, just as it is spelled.
bool is_valid_file_name(std::string_view name);

// Equal for two file names that differ only in case: that of any letter on Windows, and elsewhere
// that of ASCII.
std::string without_case(const std::string& name);

// The files that a word with * or ? stands for, where the shell leaves that to programs. Any other
// word, and one that matches nothing, stands for itself.
std::vector<std::filesystem::path> expand_wildcards(const std::string& word);

// Opens a new file to write bytes. Null if anything is there already, a link included.
std::FILE* create_new_file(const std::filesystem::path& path);

// With those above it. Throws std::filesystem::filesystem_error.
void make_folders(const std::filesystem::path& path);

// Gives `successor` the mode and owner of `file`, if that exists. False if putting it in the file's
// place would still lose something: the owner, an access list, or the file's other hard links.
bool prepare_to_replace(const std::filesystem::path& file, const std::filesystem::path& successor);

// Replaces `to` in one step. The error is device_or_resource_busy if another program has it open
// and the system therefore refuses.
[[nodiscard]] std::error_code move_file(const std::filesystem::path& from,
                                        const std::filesystem::path& to);

}  // namespace unhash
