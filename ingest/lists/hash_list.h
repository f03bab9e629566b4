#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hash/notation.h"
#include "ingest/lists/name_column.h"

namespace unhash {

struct HashList {
  struct Part {
    Scheme scheme;
    std::vector<Key> keys;
  };
  std::vector<Part> parts;  // Only a table with a column of schemes has more than one.
  GivenNames names;
  std::vector<std::string> warnings;
};

// Without `scheme`, it takes the one that the list shows, or else the only one `in_use`. Throws
// InputError.
HashList read_hash_list(const std::filesystem::path& file, const std::optional<Scheme>& scheme,
                        std::optional<Radix> radix, std::span<const Scheme> in_use);

}  // namespace unhash
