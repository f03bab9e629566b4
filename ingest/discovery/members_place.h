#pragma once

#include <optional>
#include <span>
#include <string>

#include "ingest/discovery/found_table.h"

namespace unhash {

// Where the members of a table lie, and how they are packed.
struct MembersPlace {
  MemberTiling tiling;
  ByteRange data;
  std::uint64_t base = 0;             // What their offsets count from.
  std::optional<RowField> real_size;  // Set if some are packed.
  std::string_view codec;
  bool packs_all = false;  // Even those that packing does not shorten.
};

// Chooses by the members' first bytes: the right place shows the most known types, and the types
// that the names of `keys` promise. Nothing if that leaves open which key a member belongs to.
std::optional<MembersPlace> find_members(const KeyedRows& rows, const ByteRange& index,
                                         std::span<const NamedKey> keys,
                                         std::span<const ByteRange> others);

}  // namespace unhash
