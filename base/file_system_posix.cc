#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/file_system.h"
#include "base/text.h"

namespace unhash {

FileKind kind_of(const std::filesystem::path& path) {
  const std::filesystem::file_status status = std::filesystem::symlink_status(path);
  if (!exists(status)) return FileKind::absent;
  if (is_symlink(status)) return FileKind::link;
  if (is_directory(status)) return FileKind::folder;
  return is_regular_file(status) ? FileKind::file : FileKind::other;
}

std::filesystem::path real_path(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::path whole = std::filesystem::absolute(path, error);
  if (error) return path;
  const std::filesystem::path real = std::filesystem::weakly_canonical(whole, error);
  return error ? whole : real;
}

bool is_valid_file_name(std::string_view name) {
  return name.find_first_of(std::string_view("/\0", 2)) == std::string_view::npos;
}

std::string without_case(const std::string& name) {
  return to_lower(name);
}

std::vector<std::filesystem::path> expand_wildcards(const std::string& word) {
  return {word};
}

std::FILE* create_new_file(const std::filesystem::path& path) {
  return std::fopen(path.c_str(), "wbx");
}

void make_folders(const std::filesystem::path& path) {
  std::filesystem::create_directories(path);
}

bool prepare_to_replace(const std::filesystem::path& file, const std::filesystem::path& successor) {
  struct stat old = {};
  if (stat(file.c_str(), &old) != 0 || !S_ISREG(old.st_mode)) return true;
  const bool owned = chown(successor.c_str(), old.st_uid, old.st_gid) == 0;
  return chmod(successor.c_str(), owned ? old.st_mode & ALLPERMS : S_IRUSR | S_IWUSR) == 0 &&
         owned && old.st_nlink == 1 &&
         getxattr(file.c_str(), "system.posix_acl_access", nullptr, 0) < 0;
}

std::error_code move_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::error_code error;
  std::filesystem::rename(from, to, error);
  return error;
}

}  // namespace unhash
