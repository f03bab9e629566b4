#include "reports/query/folder_tree.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "ingest/members/file_layout.h"
#include "ingest/members/picture.h"

namespace unhash {
namespace {

std::string_view without_first_slashes(std::string_view path) {
  return path.substr(std::min(path.find_first_not_of("/\\"), path.size()));
}

// "a/b/" gives "a/".
std::string_view parent_of(std::string_view folder) {
  return directory_of(folder.substr(0, folder.size() - 1));
}

}  // namespace

std::string plain_path(std::string_view name) {
  std::string path = to_lower(without_first_slashes(name));
  std::ranges::replace(path, '\\', '/');
  return path;
}

FolderTree::FolderTree(Catalogue& catalogue) {
  folders_.try_emplace("");
  std::map<TargetId, UnplacedFile> unplaced;
  for (UnplacedFile& file : unplaced_files(catalogue.database()))
    unplaced[file.target] = std::move(file);
  each_best_name(catalogue.database(), [&](const BestName& best) {
    counts_.add(best.status);
    if (best.status && best.status != Status::candidate) return add_named(best.target, best.name);
    TargetClues clues = catalogue.clues(catalogue.target(best.target));
    if (const auto file = unplaced.find(best.target); file != unplaced.end())
      clues.unplaced = file->second;
    add_unnamed(best.target, clues);
  });
  std::ranges::sort(named_, {}, [&](const NamedFile& file) { return path_of(file); });
  for (const NamedFile& file : named_) file.folder->named_files.push_back(file.target);
  link_folders();
}

// Makes the folder, and those above it, if need be.
Folder& FolderTree::folder_at(std::string_view path) {
  path = without_first_slashes(path);
  const auto [place, is_new] = folders_.try_emplace(plain_path(path));
  if (!is_new) return place->second;
  place->second.path = path;
  std::string_view above = parent_of(path);
  while (folders_.try_emplace(plain_path(above), Folder{std::string(above)}).second)
    above = parent_of(above);
  return place->second;
}

void FolderTree::add_named(TargetId target, std::string_view name) {
  const std::string path = plain_path(name);
  named_.push_back({paths_.size(), path.size(), target, &folder_at(directory_of(name))});
  paths_ += path;
}

void FolderTree::add_unnamed(TargetId target, const TargetClues& clues) {
  std::string path;
  if (!clues.placements.empty()) {
    path = clues.placements.front().directory;
    if (!base_name_of(path).empty()) path += '/';
  } else if (clues.unplaced) {
    path = fmt::format("{}/{}/", folder_of_unnamed, clues.unplaced->start);
  } else {
    path = fmt::format("{}/{}/", folder_of_unnamed,
                       clues.extension.empty() ? "other" : clues.extension);
  }
  folder_at(path).unnamed_files.push_back(target);
  if (is_picture_extension(clues.extension)) unnamed_pictures_.push_back(target);
}

// A folder sorts before all that lie below it, so counting goes from the last to the first.
void FolderTree::link_folders() {
  for (auto place = folders_.rbegin(); place != folders_.rend(); ++place) {
    auto& [path, folder] = *place;
    folder.named += std::ssize(folder.named_files);
    folder.unnamed += std::ssize(folder.unnamed_files);
    std::ranges::reverse(folder.folders);
    if (path.empty()) break;
    Folder& parent = folders_.find(parent_of(path))->second;
    parent.named += folder.named;
    parent.unnamed += folder.unnamed;
    parent.folders.push_back(&folder);
  }
}

const Folder* FolderTree::find(std::string_view path) const {
  std::string plain = plain_path(path);
  if (!plain.empty() && !plain.ends_with('/')) plain += '/';
  const auto found = folders_.find(plain);
  return found == folders_.end() ? nullptr : &found->second;
}

std::vector<TargetId> FolderTree::named_around(std::string_view name) const {
  constexpr std::ptrdiff_t each_side = 3;
  const std::string path = plain_path(name);
  const auto centre = std::ranges::lower_bound(
      named_, std::string_view(path), {}, [&](const NamedFile& file) { return path_of(file); });
  std::vector<TargetId> targets;
  for (auto file = std::ranges::prev(centre, each_side, named_.begin());
       file != std::ranges::next(centre, each_side, named_.end()); ++file)
    targets.push_back(file->target);
  return targets;
}

std::vector<TargetId> targets_under(const Folder& folder) {
  std::vector<TargetId> targets;
  for (std::vector<const Folder*> left = {&folder}; !left.empty();) {
    const Folder& next = *left.back();
    left.pop_back();
    left.insert(left.end(), next.folders.begin(), next.folders.end());
    targets.insert(targets.end(), next.named_files.begin(), next.named_files.end());
    targets.insert(targets.end(), next.unnamed_files.begin(), next.unnamed_files.end());
  }
  std::ranges::sort(targets);
  return targets;
}

}  // namespace unhash
