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
  std::string scheme;  // Under which its targets are stored for now.
  std::vector<std::string> possible_schemes;
  std::vector<Key> keys;
};

std::vector<UnsettledArchive> unsettled_archives(const Database& database);
std::vector<std::string> schemes_of_settled_archives(const Database& database);

// The name of the scheme of its first entry, if the archive is stored and has one.
std::optional<std::string> archive_scheme(const Database& database, std::string_view path);

// How many of its targets have a known or recovered name.
std::size_t count_named(const Database& database, std::string_view path);

// Gives an archive, and the origins that read it, the path of the place that its file has moved to.
void move_archive(Database& database, std::string_view from, std::string_view to);

// None means that it is settled.
void set_possible_schemes(Database& database, std::string_view path,
                          std::span<const std::string_view> schemes);

// Gives the entries new targets under `scheme`. Returns the old ones that no other archive has.
std::vector<TargetId> change_archive_scheme(Database& database, std::string_view path,
                                            SchemeId scheme, RunId run);

}  // namespace unhash
