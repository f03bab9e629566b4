#include "ingest/rename.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/file_system.h"
#include "base/text.h"
#include "ingest/known_keys.h"
#include "ingest/members/file_layout.h"
#include "ingest/members/hash_named.h"
#include "ingest/members/output_folder.h"

namespace unhash {
namespace {

namespace fs = std::filesystem;

// No link is followed, so that no file is taken from outside the folder.
std::vector<fs::path> plain_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator item(folder, fs::directory_options::skip_permission_denied),
       end;
       item != end; ++item) {
    const FileKind kind = kind_of(item->path());
    if (kind == FileKind::file && !belongs_to_database(item->path()))
      files.push_back(item->path().lexically_relative(folder));
    if (kind != FileKind::folder) item.disable_recursion_pending();
  }
  std::ranges::sort(files);
  return files;
}

std::optional<Key> key_of_name(const Scheme& scheme, std::string_view name, Radix /*radix*/) {
  return scheme.key(name);
}

// A name without an extension keeps that of its file.
std::optional<fs::path> path_for(const std::string& name, const fs::path& file) {
  const std::string old = file.filename().string();
  return path_of_member(
      name, extension_of(name).empty() ? old.substr(std::min(old.find('.'), old.size())) : "");
}

void move_within(const fs::path& folder, const Renamed::Move& move, bool dry_run) {
  const fs::path to = folder / move.to;
  if (kind_of(to) != FileKind::absent) throw InputError(to.string() + " exists");
  OutputFolder(folder, false, {}).check(move.to);
  if (dry_run) return;
  std::error_code error;
  create_directories(to.parent_path(), error);
  if (!error) error = move_file(folder / move.from, to);
  if (error)
    throw InputError(fmt::format("cannot move it to {}: {}", to.string(), error.message()));
}

}  // namespace

Renamed rename_files(const Database& database, const fs::path& folder, bool dry_run,
                     const Cancellation& cancellation) {
  if (!is_directory(folder)) throw InputError(folder.string() + ": not a folder");
  KnownKeys keys(database);
  FileLayout layout(folder);
  Renamed result;
  std::vector<Renamed::Move> wanted;
  for (const fs::path& file : plain_files_in(folder)) {
    const std::optional<TargetRecord> target = keys.find(file.string(), key_in_file_name);
    if (!target) continue;
    // A real name may look like a hash too, and an earlier run may have given it.
    const std::optional<TargetRecord> own = keys.find(file.generic_string(), key_of_name);
    if (own && own->named()) continue;
    if (!target->named()) {
      ++result.unnamed;
    } else if (const auto path = path_for(target->names[0].name, file)) {
      layout.reserve_folders(*path);
      if (*path != file) wanted.push_back({file, *path});
    } else {
      result.skipped.push_back(fmt::format("{}: {} is not a safe path", file.string(),
                                           printable(target->names[0].name)));
    }
  }
  for (Renamed::Move& move : wanted) {
    if (cancellation.cancelled()) break;
    try {
      move.to = layout.place(move.to);
      move_within(folder, move, dry_run);
      result.moves.push_back(move);
    } catch (const InputError& error) {
      result.skipped.push_back(fmt::format("{}: {}", move.from.string(), error.what()));
    }
  }
  return result;
}

}  // namespace unhash
