#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "reports/query/catalogue.h"
#include "storage/coverage.h"

namespace unhash {

// A path in lower case, with forward slashes and none at its start.
std::string plain_path(std::string_view name);

struct Folder {
  std::string path;  // With its last slash, as one of its files spells it. Empty for the root.
  // These two count the files of the folders below it too.
  std::int64_t named = 0;
  std::int64_t unnamed = 0;
  std::vector<const Folder*> folders;  // Sorted, as are the named files.
  std::vector<TargetId> named_files;
  std::vector<TargetId> unnamed_files;
};

// Every target of a database in a folder, as it was at one moment. Making it reads every name, and
// then no question about one folder does. An unnamed target lies in the folder that its key or its
// list gives away, or else under _unknown: by the hash of its folder, or by its kind.
class FolderTree {
 public:
  explicit FolderTree(Catalogue& catalogue);
  FolderTree(const FolderTree&) = delete;
  FolderTree& operator=(const FolderTree&) = delete;

  const TargetCounts& counts() const { return counts_; }
  // By their plain paths.
  const std::map<std::string, Folder, std::less<>>& folders() const { return folders_; }
  // Null if there is none. Case, the kind of slash and a last slash do not matter.
  const Folder* find(std::string_view path) const;
  // The unnamed targets whose first bytes, or whose keys, are those of a picture.
  const std::vector<TargetId>& unnamed_pictures() const { return unnamed_pictures_; }
  // The few named targets whose names sort on either side of this one.
  std::vector<TargetId> named_around(std::string_view name) const;

 private:
  // A million strings would take long to free, so their texts lie in `paths_`.
  struct NamedFile {
    std::size_t start = 0;
    std::size_t size = 0;
    TargetId target = 0;
    Folder* folder = nullptr;
  };

  std::string_view path_of(const NamedFile& file) const {
    return std::string_view(paths_).substr(file.start, file.size);
  }
  Folder& folder_at(std::string_view path);
  void add_named(TargetId target, std::string_view name);
  void add_unnamed(TargetId target, const TargetClues& clues);
  void link_folders();

  TargetCounts counts_;
  std::map<std::string, Folder, std::less<>> folders_;
  std::string paths_;
  std::vector<NamedFile> named_;  // Sorted by plain path.
  std::vector<TargetId> unnamed_pictures_;
};

// The targets in and below a folder, sorted.
std::vector<TargetId> targets_under(const Folder& folder);

}  // namespace unhash
