#pragma once

#include <array>
#include <string_view>

#include "hash/scheme.h"

// The words of a scheme's description, each list in the order of its enumeration.
namespace unhash {

constexpr auto algorithm_words = std::to_array<std::string_view>(
    {"polynomial", "fnv1", "fnv1a", "crc", "mix-crc", "mix-classic", "joaat", "mpq", "xxh64",
     "murmur3-pair", "murmur64a", "lookup3"});
constexpr auto case_words = std::to_array<std::string_view>({"kept", "lower", "upper"});
constexpr auto slash_words = std::to_array<std::string_view>({"kept", "forward", "backward"});
constexpr auto encoding_words =
    std::to_array<std::string_view>({"bytes", "utf-16le", "windows-1252"});
constexpr auto layout_words = std::to_array<std::string_view>({"whole", "path-name-extension"});

}  // namespace unhash
