#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/learner.h"
#include "reports/patch.h"
#include "storage/database.h"

namespace unhash {

struct ImportOptions {
  // For the files that do not tell their own: a built-in or stored scheme, or a TOML file.
  std::optional<std::string> scheme;
  ListOptions lists;
  std::vector<std::filesystem::path> keys;     // PEM files, or folders of them.
  std::vector<std::filesystem::path> layouts;  // The database keeps them.
  bool may_find_nothing = false;               // A folder that holds no archive is then no error.
  bool files_as_folders = false;  // A file is read as a folder that holds only it would be.
};

struct ImportedFile {
  std::string path;
  std::string format;
  std::size_t entries = 0;
  std::size_t new_targets = 0;
  std::vector<std::string> schemes;
};

struct Imported {
  std::optional<Patch> patch;  // Since the import before, if both read archives.
  std::vector<ImportedFile> files;
  // Damaged archives, links that lead out, and what else a folder's walk could not read, each as
  // "PATH: why".
  std::vector<std::string> skipped;
  std::size_t other_files = 0;  // The files in those folders that are no archives.
  Learned learned;              // What the files' own names gave. It holds every warning.

  std::size_t new_targets() const;
};

// What the `scheme` option means. A scheme of the user's own needs its file only once; the database
// then knows it by name.
Scheme scheme_to_import(const Database& database, const std::string& name);

// Imports keys that the caller has in memory, as a hash list named `source` would give them.
Imported import_keys(Database& database, const Scheme& scheme, std::vector<Key> keys,
                     const std::string& source, const Caller& caller);

// Imports archives, hash lists and folders; "-" is standard input. A failure leaves the database as
// it was: one that was created for this import is closed and deleted.
Imported import_files(Database& database, std::span<const std::filesystem::path> inputs,
                      const ImportOptions& options, const Caller& caller);

}  // namespace unhash
