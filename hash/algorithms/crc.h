#pragma once

#include <bit>

#include "hash/algorithms/arithmetic.h"

namespace unhash::algorithms {

template <class Word>
struct ReversedCrc : OneRegister<Word> {
  static constexpr bool linear = true;

  Word polynomial = 0;
  unsigned top_bit = 0;  // The polynomial's highest bit shows whether a step xored it in.

  UNHASH_HOST_DEVICE void step(auto& state, const auto& byte) const {
    state[0] = skip(state[0]) ^ byte;
  }

  template <class Value>
  UNHASH_HOST_DEVICE Value skip(Value state) const {
    for (int bit = 0; bit < 8; ++bit) {
      const Value carry = state >> top_bit;
      state = ((state ^ (-carry & polynomial)) << 1) | carry;
    }
    return state;
  }
  UNHASH_HOST_DEVICE static auto combine(const auto& left, const auto& right) {
    return left ^ right;
  }
};

// A reflected CRC. It works a bit at a time, which needs no table and so suits vectors; a search
// seldom takes this path, since it combines whole fragments.
template <class Word>
struct Crc : OneRegister<Word> {
  static constexpr bool linear = true;

  Word polynomial = 0;

  UNHASH_HOST_DEVICE void step(auto& state, const auto& byte) const {
    state[0] = skip(state[0] ^ byte);
  }

  template <class Value>
  UNHASH_HOST_DEVICE Value skip(Value state) const {
    for (int bit = 0; bit < 8; ++bit) state = (state >> 1) ^ (-(state & Word{1}) & polynomial);
    return state;
  }
  UNHASH_HOST_DEVICE static auto combine(const auto& left, const auto& right) {
    return left ^ right;
  }

  ReversedCrc<Word> reversed() const {
    return {{}, polynomial, static_cast<unsigned>(std::bit_width(polynomial) - 1)};
  }
};

// The polynomials of CRC-32 and CRC-64/XZ.
inline std::uint64_t usual_polynomial(int bits) {
  return bits == 64 ? 0xC96C5795D7870F42 : 0xEDB88320;
}

inline std::uint64_t full_register(const HashFunction& function) {
  return ~std::uint64_t{0} >> std::countl_zero(function.multiplier | 1);
}

inline bool keeps_whole_register(const HashFunction& function) {
  return function.mask() == full_register(function) && function.seed <= function.mask();
}

// The register that one or two bytes leave is what the bytes after them must cancel.
inline NullChanges crc_null_changes(const HashFunction& function) {
  const bool mirrored = function.algorithm->mirrored;
  const auto as_hashed = [&](std::uint64_t byte) { return mirrored ? mirror(byte, 8) : byte; };
  const Crc<std::uint64_t> crc{
      {0}, mirrored ? mirror(function.multiplier, function.bits) : function.multiplier};
  const std::size_t register_bytes = (std::bit_width(crc.polynomial) + 7) / 8;
  const std::uint64_t outside_ascii = as_hashed(0x80) * 0x0101010101010101;
  NullChanges found{true};
  for (unsigned first = 1; first < 128; ++first) {
    // 128 stands for no second byte.
    for (unsigned second = 0; second <= 128; ++second) {
      std::vector<std::int8_t> change = {static_cast<std::int8_t>(first)};
      std::uint64_t state = crc.skip(as_hashed(first));
      if (second < 128) {
        change.push_back(static_cast<std::int8_t>(second));
        state = crc.skip(state ^ as_hashed(second));
      }
      if ((state & outside_ascii) != 0 || state >> 8 * (register_bytes - 1) == 0) continue;
      for (; state != 0; state >>= 8)
        change.push_back(static_cast<std::int8_t>(as_hashed(state & 0xFF)));
      found.changes.push_back(std::move(change));
    }
  }
  return found;
}

struct CrcKind {
  static constexpr Algorithm traits = {.word = "crc",
                                       .multiplier_key = "polynomial",
                                       .usual_multiplier = usual_polynomial,
                                       .usual_seed = full_register,
                                       .inverts_result = true,
                                       .runs_backwards = keeps_whole_register,
                                       .linear = true,
                                       .adds_by_xor = true,
                                       .null_changes = crc_null_changes,
                                       .work = {24, 0, false}};

  template <class Word>
  static Crc<Word> make(const HashFunction& function) {
    return {{static_cast<Word>(function.seed)}, static_cast<Word>(function.multiplier)};
  }
};

// A CRC that shifts left is the mirror image of a reflected one, so it needs no code of its own.
// Its register has `bits` bits.
struct LeftCrcKind {
  static constexpr Algorithm traits = {
      .word = "crc-left",
      .multiplier_key = "polynomial",
      .has_top_bits = false,
      .mirrored = true,
      .usual_multiplier = [](int bits) { return mirror(usual_polynomial(bits), bits); },
      .usual_seed = [](const HashFunction& function) { return function.mask(); },
      .inverts_result = true,
      .runs_backwards = has_odd_multiplier,
      .linear = true,
      .adds_by_xor = true,
      .null_changes = crc_null_changes,
      .work = CrcKind::traits.work};

  template <class Word>
  static Crc<Word> make(const HashFunction& function) {
    return {{static_cast<Word>(mirror(function.seed, function.bits))},
            static_cast<Word>(mirror(function.multiplier, function.bits))};
  }
};

}  // namespace unhash::algorithms
