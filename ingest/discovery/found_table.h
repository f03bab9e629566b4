#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ingest/discovery/key_pool.h"
#include "ingest/discovery/tiling.h"

namespace unhash {

// A name, and where its key stands in a file.
struct NamedKey {
  std::uint64_t offset = 0;
  std::string name;
};

struct FoundTable {
  std::string summary;  // For a person.
  std::string toml;     // A layout, without its scheme.
};

// Describes the table that holds these keys in a file of the pool. Its members may lie in any of
// `others`. Nothing if the keys do not stand at one stride.
std::optional<FoundTable> describe_table(const KeyPool& pool, std::uint32_t file, RowField key,
                                         std::vector<NamedKey> keys,
                                         std::span<const ByteRange> others);

}  // namespace unhash
