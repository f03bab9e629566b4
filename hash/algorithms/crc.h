#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "hash/algorithms/arithmetic.h"

namespace unhash::algorithms {

// What eight steps of a CRC make of each bit of the byte that they push out. Unlike a table for the
// whole byte, this suits vectors, and unlike the steps themselves, no term waits for another.
template <class Word>
struct BitImages {
  std::array<Word, 8> of_bit{};

  template <class Value>
  UNHASH_HOST_DEVICE Value of(const Value& byte) const {
    const auto term = [&](int bit) { return -(byte >> bit & Word{1}) & of_bit[bit]; };
    return ((term(0) ^ term(1)) ^ (term(2) ^ term(3))) ^
           ((term(4) ^ term(5)) ^ (term(6) ^ term(7)));
  }
};

template <class Word>
struct ReversedCrc : OneRegister<Word> {
  static constexpr bool linear = true;

  BitImages<Word> images;
  unsigned top_byte = 0;  // The place of its lowest bit.
  Word below_top_byte = 0;

  UNHASH_HOST_DEVICE void step(auto& state, const auto& byte) const {
    state[0] = skip(state[0]) ^ byte;
  }

  template <class Value>
  UNHASH_HOST_DEVICE Value skip(const Value& state) const {
    return (state & below_top_byte) << 8 ^ images.of(state >> top_byte);
  }
  UNHASH_HOST_DEVICE static auto combine(const auto& left, const auto& right) {
    return left ^ right;
  }
};

// A reflected CRC.
template <class Word>
struct Crc : OneRegister<Word> {
  static constexpr bool linear = true;

  Word polynomial = 0;
  BitImages<Word> images;

  static Crc with(std::uint64_t seed, std::uint64_t polynomial) {
    Crc crc = {{static_cast<Word>(seed)}, static_cast<Word>(polynomial)};
    for (Word bit = 1; Word & image : crc.images.of_bit) {
      image = std::exchange(bit, 2 * bit);
      for (int step = 0; step < 8; ++step) image = image >> 1 ^ (-(image & 1) & crc.polynomial);
    }
    return crc;
  }

  UNHASH_HOST_DEVICE void step(auto& state, const auto& byte) const {
    state[0] = skip(state[0] ^ byte);
  }

  template <class Value>
  UNHASH_HOST_DEVICE Value skip(const Value& state) const {
    return state >> 8 ^ images.of(state);
  }
  UNHASH_HOST_DEVICE static auto combine(const auto& left, const auto& right) {
    return left ^ right;
  }

  ReversedCrc<Word> reversed() const {
    // The polynomial's highest bit shows whether a step xored it in.
    const auto top_bit = static_cast<unsigned>(std::bit_width(polynomial | 1U) - 1);
    ReversedCrc<Word> reverse = {.top_byte = std::max(top_bit, 7U) - 7};
    reverse.below_top_byte = (Word{1} << reverse.top_byte) - 1;
    for (Word bit = reverse.below_top_byte + 1; Word & image : reverse.images.of_bit) {
      image = std::exchange(bit, 2 * bit);
      for (int step = 0; step < 8; ++step) {
        const Word carry = image >> top_bit;
        image = (image ^ (-carry & polynomial)) << 1 | carry;
      }
    }
    return reverse;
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
  const auto crc = Crc<std::uint64_t>::with(
      0, mirrored ? mirror(function.multiplier, function.bits) : function.multiplier);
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
    return Crc<Word>::with(function.seed, function.multiplier);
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
    return Crc<Word>::with(mirror(function.seed, function.bits),
                           mirror(function.multiplier, function.bits));
  }
};

}  // namespace unhash::algorithms
