#pragma once

#include "hash/algorithms/arithmetic.h"

namespace unhash::algorithms {

// Bob Jenkins' one-at-a-time hash.
template <bool backwards = false>
struct Joaat : OneRegister<std::uint32_t> {
  UNHASH_HOST_DEVICE static void step(auto& state, const auto& byte) {
    if constexpr (backwards) {
      constexpr Word inverse = multiplicative_inverse(1025U);
      state[0] = unshift<Word>(state[0], 6) * inverse - byte;
    } else {
      const auto sum = (state[0] + byte) * 1025U;
      state[0] = sum ^ (sum >> 6);
    }
  }

  UNHASH_HOST_DEVICE static auto finish(const auto& state) {
    const auto product = state[0] * 9U;
    return (product ^ (product >> 11)) * 32769U;
  }

  static Word unfinish(Word hash) {
    return unshift<Word>(hash * multiplicative_inverse(32769U), 11) * multiplicative_inverse(9U);
  }

  static Joaat<true> reversed() { return {}; }
};

// The relative of it that Treyarch's scripts use. Its step is not one to one.
struct TreyarchJoaat : OneRegister<std::uint32_t> {
  UNHASH_HOST_DEVICE static void step(auto& state, const auto& byte) {
    const auto sum = state[0] + byte;
    const auto spread = sum ^ (sum << 10);
    state[0] = spread + (spread >> 6);
  }

  UNHASH_HOST_DEVICE static auto finish(const auto& state) { return Joaat<>::finish(state); }
};

struct JoaatKind : MadeFromSeed<Joaat<>> {
  static constexpr Algorithm traits = {
      .word = "joaat",
      .state_bits = 32,
      .runs_backwards = [](const HashFunction& function) { return function.bits == 32; },
      .work = {5, 4, false}};
};

struct TreyarchJoaatKind : MadeFromSeed<TreyarchJoaat> {
  static constexpr Algorithm traits = {
      .word = "joaat-treyarch", .state_bits = 32, .work = {6, 4, false}};
};

}  // namespace unhash::algorithms
