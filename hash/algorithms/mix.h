#pragma once

#include "hash/algorithms/crc.h"

// The hashes of Westwood's MIX archives.
namespace unhash::algorithms {

struct MixClassic : OneRegister<std::uint32_t, false> {
  UNHASH_HOST_DEVICE static void absorb(auto& state, const auto& word, std::uint32_t /*position*/,
                                        std::uint32_t /*length*/) {
    state[0] = rotate_left<Word>(state[0], 1) + word;
  }

  UNHASH_HOST_DEVICE static auto finish(auto state, const auto& rest, std::uint32_t length) {
    if (length % 4 != 0) absorb(state, rest, 0, length);
    return state[0];
  }
};

struct MixCrc {
  using Word = std::uint32_t;
  static constexpr int registers = 1;
  static constexpr bool bytewise = false;

  Crc<Word> crc;

  UNHASH_HOST_DEVICE std::array<Word, 1> start(std::uint32_t length) const {
    return crc.start(length);
  }

  UNHASH_HOST_DEVICE void absorb(auto& state, const auto& word, std::uint32_t /*position*/,
                                 std::uint32_t /*length*/) const {
    state[0] = state[0] ^ word;
    for (int byte = 0; byte < 4; ++byte) state[0] = crc.skip(state[0]);
  }

  // A short last word is padded with its length, then with copies of its first byte.
  UNHASH_HOST_DEVICE auto finish(auto state, const auto& rest, std::uint32_t length) const {
    if (const std::uint32_t count = length % 4; count != 0) {
      const Word copies = 0x01010100U << 8 * count;
      absorb(state, rest | (rest & 0xFFU) * copies | count << 8 * count, 0, length);
    }
    return state[0];
  }
};

// Each word counts twice as much as the next, in which the same byte can make up for a change.
inline NullChanges mix_null_changes(const HashFunction& /*function*/) {
  NullChanges found;
  for (std::int8_t change = -30; change <= 30; ++change) {
    if (change == 0) continue;
    found.changes.push_back({change, 0, 0, 0, static_cast<std::int8_t>(-2 * change)});
    for (int later = -12; later <= 12 && std::abs(change) <= 12; ++later) {
      const int last = -2 * (2 * change + later);
      if (last != 0)
        found.changes.push_back({change, 0, 0, 0, static_cast<std::int8_t>(later), 0, 0, 0,
                                 static_cast<std::int8_t>(last)});
    }
  }
  return found;
}

struct MixClassicKind : MadeFromSeed<MixClassic> {
  static constexpr Algorithm traits = {
      .word = "mix-classic", .state_bits = 32, .linear = true, .null_changes = mix_null_changes};
};

struct MixCrcKind {
  static constexpr Algorithm traits = {.word = "mix-crc",
                                       .state_bits = 32,
                                       .multiplier_key = "polynomial",
                                       .usual_multiplier = usual_polynomial,
                                       .usual_seed = full_register,
                                       .inverts_result = true,
                                       .linear = true,
                                       .adds_by_xor = true,
                                       .null_changes = crc_null_changes,
                                       .work = {24, 80}};

  template <class>
  static MixCrc make(const HashFunction& function) {
    return {CrcKind::make<std::uint32_t>(function)};
  }
};

}  // namespace unhash::algorithms
