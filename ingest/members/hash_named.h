#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "hash/notation.h"
#include "ingest/archives/archive.h"

// The files that another tool has extracted under their hashes, such as 11910C9A.dds.
namespace unhash {

// The key that a file's name starts with. A short word such as "face" is none, although it is hex.
std::optional<Key> key_in_file_name(const Scheme& scheme, std::string_view path, Radix radix);

inline bool has_hash_for_name(const Scheme& scheme, std::string_view path) {
  return key_in_file_name(scheme, path, Radix::hex) ||
         key_in_file_name(scheme, path, Radix::decimal);
}

// An archive with an entry for each of the files that has such a name. Each gets a hint of its
// extension: from its bytes if `exist` is set and they tell, or else from its name.
Archive archive_of_hash_named(std::span<const std::filesystem::path> files, bool exist,
                              const Scheme& scheme, std::optional<Radix> radix);

// The lines of a text file, if the first ones are all such names, and are no plain hashes.
std::vector<std::filesystem::path> listed_hash_named(const std::filesystem::path& list,
                                                     const Scheme& scheme);

}  // namespace unhash
