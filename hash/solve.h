#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hash/function.h"
#include "hash/spelling.h"

namespace unhash {

struct HashedText {
  std::string bytes;
  std::uint64_t hash = 0;
};

using Samples = std::span<const HashedText>;

// Each of these gives functions that fit the few samples that it is given. The caller checks them
// on others, and finds out which bits the game keeps.

// Polynomial and FNV functions, the smallest constants first. The unknowns are the multiplier, then
// also the seed, and then also a polynomial's addend.
std::vector<HashFunction> solve_constants(Samples samples, int unknowns);

// CRCs of any polynomial, width, seed and final xor, shifting either way. It takes four samples.
std::vector<HashFunction> solve_crc(Samples given);

// `function` with another seed, where its steps can be undone.
std::optional<HashFunction> solve_seed(HashFunction function, Samples samples);

// `function` with a suffix of up to four bytes, or a dot and four, where it runs backwards.
std::vector<HashFunction> solve_suffix(const HashFunction& function, const HashedText& sample);

// Roots that a game may put before each name so that `usual`, the same function with another seed,
// hashes like `function`.
std::vector<std::string> solve_root(const HashFunction& function, const HashFunction& usual,
                                    const Spelling& spelling);

}  // namespace unhash
