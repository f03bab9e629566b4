#pragma once

#include <array>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "storage/database.h"
#include "storage/records.h"

// What has become of a game's files between two imports.
namespace unhash {

enum class ChangeKind : std::uint8_t { added, gone, changed, moved };
constexpr std::array<std::string_view, 4> change_words = {"new", "gone", "changed", "moved"};

constexpr std::string_view word_for(ChangeKind kind) {
  return change_words.at(static_cast<std::size_t>(kind));
}

struct FileChange {
  ChangeKind kind = ChangeKind::added;
  TargetId target = 0;
  std::string archive;
  // Of a file that has moved or was copied: the target that had its bytes, which may be its own.
  std::optional<TargetId> earlier_target;
  std::string earlier_archive;  // Only of one that has moved.
};

struct Patch {
  RunId from = 0;
  RunId to = 0;
  std::vector<FileChange> changes;  // By kind.

  std::size_t count(ChangeKind kind) const;
  // "2 new, 1 gone, 0 changed, 0 moved"
  std::string headline() const;
  Json counts_json() const;
};

// `to` is by default the last import, and `from` the one before it. Nothing if there is none
// before. Throws UsageError for a run that imported no archive.
std::optional<Patch> patch_between(const Database& database, std::optional<RunId> from = {},
                                   std::optional<RunId> to = {});

class Catalogue;

// A file's name, or else its hash.
std::string file_label(Catalogue& catalogue, TargetId id);
// "in a.wad, was ui/old.png"
std::string describe_change(Catalogue& catalogue, const FileChange& change);

void write_patch_text(std::ostream& out, const Database& database, const Patch& patch);
Json patch_json(const Database& database, const Patch& patch);

}  // namespace unhash
