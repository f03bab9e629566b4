#include "ingest/members/output_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <string>

#include "base/error.h"
#include "base/file_system.h"
#include "base/platform.h"
#include "base/text.h"
#include "storage/database.h"

namespace unhash {
namespace {

// A new file, deleted on the way out unless it has been renamed away.
class PartialFile {
 public:
  explicit PartialFile(std::filesystem::path path)
      : path_(std::move(path)), file_(create_new_file(path_)) {
    check(file_ != nullptr);
  }
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;
  ~PartialFile() {
    file_.reset();
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

  void write(std::string_view bytes) {
    check(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) == 1);
  }

  void move_to(const std::filesystem::path& destination) {
    check(std::fclose(file_.release()) == 0);
    make_folders(destination.parent_path());
    if (const std::error_code error = move_file(path_, destination))
      throw StorageError(
          fmt::format("{}: cannot write: {}", destination.string(), error.message()));
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  void check(bool succeeded) const {
    if (succeeded) return;
    throw StorageError(fmt::format("{}: cannot write: {}", path_.string(), last_system_error()));
  }

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, Close> file_;
};

}  // namespace

std::optional<std::filesystem::path> safe_path(std::string_view name) {
  constexpr std::size_t longest_part = 240;
  constexpr std::size_t longest_path = 2048;
  const auto is_unsafe = [](unsigned char c) { return c < ' ' || c == ':'; };
  if (name.size() > longest_path || std::ranges::any_of(name, is_unsafe)) return std::nullopt;
  std::string slashed(name);
  std::ranges::replace(slashed, '\\', '/');
  std::filesystem::path path;
  for (const std::string_view part : split(slashed, '/')) {
    if (part.empty() || part == ".") continue;
    // Windows drops final dots and spaces, so ".. " is the parent too.
    if (part.find_first_not_of(". ") == std::string_view::npos || part.size() > longest_part ||
        !is_valid_file_name(part)) {
      return std::nullopt;
    }
    path /= part;
  }
  return path.empty() ? std::nullopt : std::optional(path);
}

std::optional<std::filesystem::path> path_of_member(std::string name, std::string_view ending) {
  if (name.empty()) return std::nullopt;
  // Every name of Glacier's has a colon, as in "[assembly:/ui/hud.swf].pc_swf".
  if (name.starts_with('[')) std::erase(name, ':');
  return safe_path(name.append(ending));
}

OutputFolder::OutputFolder(std::filesystem::path root, bool overwrite,
                           std::filesystem::path archive)
    : root_(std::move(root)), overwrite_(overwrite), archive_(std::move(archive)) {
  make_folders(root_);
}

void OutputFolder::check(const std::filesystem::path& path) const {
  const std::filesystem::path destination = root_ / path;
  std::filesystem::path place = root_;
  std::error_code unknown;
  for (const std::filesystem::path& part : path) {
    const FileKind kind = kind_of(place /= part);
    const auto refuse = [&](std::string_view cause) {
      throw InputError(fmt::format("{} {}", place.string(), cause));
    };
    if (place == destination && belongs_to_database(place)) refuse("belongs to a database");
    if (kind == FileKind::absent) return;
    if (kind == FileKind::link) refuse("is a link");
    if (place != destination && kind != FileKind::folder) refuse("is not a folder");
    if (place == destination && kind != FileKind::file) refuse("is not a file");
    if (place == destination && equivalent(place, archive_, unknown))
      refuse("is the archive itself");
    if (place == destination && !overwrite_) refuse("exists; the `overwrite` option replaces it");
  }
}

void OutputFolder::write(const std::function<std::filesystem::path(const Sink&)>& fill) const {
  PartialFile file(root_ / fmt::format(".unhash-{}.tmp", process_id()));
  const std::filesystem::path path = fill([&](std::string_view piece) { file.write(piece); });
  check(path);
  file.move_to(root_ / path);
}

}  // namespace unhash
