#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "hash/function.h"

namespace unhash {

struct HashedText {
  std::string bytes;
  std::uint64_t hash = 0;
};

// Polynomial and FNV functions that fit a few of the samples, the smallest constants first. One
// unknown is the multiplier, and a second is the seed.
std::vector<HashFunction> solve_constants(std::span<const HashedText> samples, int unknowns);

}  // namespace unhash
