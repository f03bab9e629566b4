#pragma once

#include "hash/algorithms/polynomial.h"

// Small hashes of 32 bits under which similar names often collide.
namespace unhash::algorithms {

// The hash of ELF's symbol tables, after Peter Weinberger. Its top four bits are always zero.
struct Elf : OneRegister<std::uint32_t> {
  UNHASH_HOST_DEVICE static void step(auto& state, const auto& byte) {
    const auto sum = (state[0] << 4) + byte;
    state[0] = (sum ^ ((sum >> 24) & 0xF0U)) & 0x0FFFFFFFU;
  }
};

struct RotateXor : OneRegister<std::uint32_t> {
  unsigned rotation = 0;

  UNHASH_HOST_DEVICE void step(auto& state, const auto& byte) const {
    state[0] = rotate_left<Word>(state[0], rotation) ^ byte;
  }
};

// Koei's sum of signed bytes, each times the next power of the multiplier.
struct PowerSum {
  using Word = std::uint32_t;
  static constexpr int registers = 2;
  static constexpr bool bytewise = true;

  Word multiplier = 0;

  UNHASH_HOST_DEVICE std::array<Word, 2> start(std::uint32_t /*length*/) const {
    return {0, multiplier};
  }
  UNHASH_HOST_DEVICE void step(auto& state, const auto& byte) const {
    state[0] = state[0] + state[1] * ((byte ^ 0x80U) - 0x80U);
    state[1] = state[1] * multiplier;
  }
  UNHASH_HOST_DEVICE static auto finish(const auto& state) { return state[0]; }
};

// A change to one byte is cancelled by the later byte that it has been rotated over.
inline NullChanges rotate_xor_null_changes(const HashFunction& function) {
  NullChanges found{true};
  for (std::uint32_t first = 1; first < 128; ++first) {
    for (std::size_t gap = 1; gap <= 16; ++gap) {
      const std::uint32_t last = std::rotl(first, static_cast<int>(gap * function.multiplier % 32));
      if (last >= 128) continue;
      std::vector<std::int8_t>& change = found.changes.emplace_back(gap + 1);
      change.front() = static_cast<std::int8_t>(first);
      change.back() = static_cast<std::int8_t>(last);
    }
  }
  return found;
}

// Its weights are those of a polynomial hash, in the other order.
inline NullChanges power_sum_null_changes(const HashFunction& function) {
  NullChanges found = polynomial_null_changes(function);
  for (std::vector<std::int8_t>& change : found.changes) std::ranges::reverse(change);
  return found;
}

struct ElfKind : MadeFromSeed<Elf> {
  static constexpr Algorithm traits = {
      .word = "elf",
      .state_bits = 32,
      .has_top_bits = false,
      .most_tested_bits = 28,
      .null_changes =
          [](const HashFunction&) { return polynomial_null_changes({.multiplier = 16}); },
      .work = {6, 0, false}};
};

struct RotateXorKind {
  static constexpr Algorithm traits = {.word = "rotate-xor",
                                       .state_bits = 32,
                                       .multiplier_key = "rotation",
                                       .linear = true,
                                       .adds_by_xor = true,
                                       .null_changes = rotate_xor_null_changes,
                                       .work = {4, 0, false}};

  template <class>
  static RotateXor make(const HashFunction& function) {
    return {{static_cast<std::uint32_t>(function.seed)},
            static_cast<unsigned>(function.multiplier)};
  }
};

struct PowerSumKind {
  static constexpr Algorithm traits = {.word = "power-sum",
                                       .state_bits = 32,
                                       .multiplier_key = "multiplier",
                                       .has_seed = false,
                                       .linear = true,
                                       .null_changes = power_sum_null_changes,
                                       .work = {6, 0, false}};

  template <class>
  static PowerSum make(const HashFunction& function) {
    return {static_cast<std::uint32_t>(function.multiplier)};
  }
};

}  // namespace unhash::algorithms
