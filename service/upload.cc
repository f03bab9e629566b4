#include "service/upload.h"

#include <fmt/core.h>

#include <boost/algorithm/string/erase.hpp>
#include <fstream>

#include "base/platform.h"
#include "base/text.h"
#include "ingest/members/output_folder.h"
#include "service/guard.h"

namespace unhash {

Upload::ScratchFolder::ScratchFolder()
    : path(std::filesystem::temp_directory_path() / ("unhash-" + random_token())) {
  if (!create_directory(path)) throw StorageError(path.string() + ": exists already");
  permissions(path, std::filesystem::perms::owner_all);
}

Upload::ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  remove_all(path, ignored);
}

Upload::Upload(std::string_view name, std::string_view bytes) {
  if (base_name_of(name) != name || !is_utf8(name) || !safe_path(name))
    throw UsageError(fmt::format("'name' is a file's bare name, not '{}'", name));
  path_ = folder_.path / name;
  std::ofstream file(path_, std::ios::binary);
  file << bytes;
  file.close();
  if (!file)
    throw StorageError(fmt::format("{}: cannot write: {}", path_.string(), last_system_error()));
}

std::string Upload::without_folder(const std::string& message) const {
  return boost::erase_all_copy(message, (folder_.path / "").string());
}

}  // namespace unhash
