#pragma once

#include <cstddef>

// docs/reading.md states these. What lies past one is not read, and the rest is kept.
namespace unhash {

constexpr std::size_t longest_mention = 400;
constexpr std::size_t most_mentions = 500'000;  // Of one member or loose file.
// A member is read in windows of this size, so a container inside one must fit it.
constexpr std::size_t window_bytes = std::size_t{32} << 20;
// Of a picture or a sound, which hold names only in their headers and tags.
constexpr std::size_t media_header_bytes = 4096;

constexpr int deepest_nesting = 4;
// What the containers inside one member may hold in memory at once, at all depths together.
constexpr std::size_t most_nested_bytes = std::size_t{64} << 20;
// What they may unpack to in all, as a multiple of the member's size, on top of the last limit.
constexpr std::size_t most_nested_growth = 20;

}  // namespace unhash
