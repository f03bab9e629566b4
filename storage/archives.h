#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "storage/database.h"
#include "storage/records.h"

// The schemes of archives, which for some formats only names can settle.
namespace unhash {

struct UnsettledArchive {
  std::string path;
  std::string scheme;  // Whose targets its entries point to for now.
  std::vector<std::string> possible_schemes;
  std::vector<Key> keys;
};

std::vector<UnsettledArchive> unsettled_archives(const Database& database);
std::vector<std::string> schemes_of_settled_archives(const Database& database);

// The name of the scheme of its first entry, if the archive is stored and has one.
std::optional<std::string> archive_scheme(const Database& database, std::string_view path);

struct TrustedCount {
  double known = 0;
  double recovered = 0;  // For good, and not provisionally.
};
// How many names its keys have under this scheme.
TrustedCount count_trusted(const Database& database, std::string_view path,
                           std::string_view scheme);

// Gives an archive, and the origins that read it, the path of the place that its file has moved to.
void move_archive(Database& database, std::string_view from, std::string_view to);

// An empty list of schemes marks the archive as settled.
void set_possible_schemes(Database& database, std::string_view path,
                          std::span<const std::string_view> schemes);

// Makes an archive's keys targets under `scheme` too, with the origins of the archive.
void add_archive_keys(Database& database, std::string_view path, SchemeId scheme);
// Also points its entries to those. Returns the targets that this leaves without an entry.
std::vector<TargetId> change_archive_scheme(Database& database, std::string_view path,
                                            SchemeId scheme);
// The targets that have its keys under one of its possible schemes, and that no entry points to.
std::vector<TargetId> spare_targets(const Database& database, const UnsettledArchive& archive);

}  // namespace unhash
