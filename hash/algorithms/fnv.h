#pragma once

#include "hash/algorithms/arithmetic.h"

namespace unhash::algorithms {

// Fowler, Noll and Vo. FNV-1 multiplies first and FNV-1a last, so each is the other's reverse.
template <class Word, bool multiply_first>
struct Fnv : OneRegister<Word> {
  Word multiplier = 0;

  UNHASH_HOST_DEVICE void step(auto& state, const auto& byte) const {
    state[0] = multiply_first ? (state[0] * multiplier) ^ byte : (state[0] ^ byte) * multiplier;
  }

  Fnv<Word, !multiply_first> reversed() const { return {{}, multiplicative_inverse(multiplier)}; }
};

}  // namespace unhash::algorithms
