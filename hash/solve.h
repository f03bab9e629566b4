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

// Each value is the number of constants that it stands for.
enum class Unknown : std::uint8_t { nothing, multiplier, multiplier_and_seed };

// Polynomial and FNV functions that fit a few of the samples, the smallest constants first.
std::vector<HashFunction> solve_constants(std::span<const HashedText> samples, Unknown unknown);

}  // namespace unhash
