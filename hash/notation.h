#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "hash/scheme.h"

// The ways in which people write a hash.
namespace unhash {

// How to read digits that bear no mark. "0x" and "hash_" always mean hex, and "-" decimal.
enum class Radix : std::uint8_t { hex, decimal };

// One number that fits the 32 or 64 bits in which a hash of `bits` is kept.
std::optional<std::uint64_t> parse_hash(std::string_view text, Radix radix, int bits);

// A key of up to 64 bits may be one number. Otherwise it is its parts, as in "PATH FILE EXT",
// "PATH/FILE.EXT" or "FILE=PATH.EXT", or all their hex digits together. An extension may stand for
// its hash. A whole digest is cut to the key's width.
std::optional<Key> parse_key(const Scheme& scheme, std::string_view text, Radix radix);

// Every key that `text` can mean on its own: none, one, or two if it reads in either radix.
std::vector<Key> possible_keys(const Scheme& scheme, std::string_view text);

// Whether `text` is what a spreadsheet makes of a long number, such as 1.23457E+15.
bool is_rounded_number(std::string_view text);

}  // namespace unhash
