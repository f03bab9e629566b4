#pragma once

#include "hash/algorithms/arithmetic.h"

// Geoff Pike and Jyrki Alakuijala's CityHash64, and the Fox Engine's two hashes on top of it.
namespace unhash::algorithms {

enum class CityVariant : std::uint8_t { version_1_0_3, version_1_1, fox_path, fox_string };

// The two versions differ up to 64 bytes, and agree from there on.
struct City {
  using Word = std::uint64_t;
  using Block = std::array<Word, 8>;
  using Pair = std::array<Word, 2>;
  static constexpr int registers = 0;
  static constexpr bool bytewise = false;
  static constexpr bool reads_text = true;

  static constexpr Word k0 = 0xC3A5C85C97CB3127;
  static constexpr Word k1 = 0xB492B66FBE98F273;
  static constexpr Word k2 = 0x9AE16A3B2F90404F;
  static constexpr Word k3 = 0xC949D7C7509E6557;

  CityVariant variant = CityVariant::version_1_1;

  template <class Text>
  UNHASH_HOST_DEVICE Word hash(const Text& text) const {
    using enum CityVariant;
    const auto [begin, outside_assets] = variant == fox_path ? fox_root(text) : FoxRoot{};
    // A Fox string includes its final zero.
    const int length = text.length - begin + (variant == fox_string ? 1 : 0);
    const Block last = text.template read<8>(begin + length - 64);
    Rounds rounds(last, length);
    Word result = 0;
    Word first_byte = 0;
    UNHASH_KEEP_LOOP
    for (int done = 0; done == 0 || done + 64 < length; done += 64) {
      const Block block = text.template read<8>(begin + done);
      if (done == 0) first_byte = block[0] & 0xFF;
      if (length > 64) {
        rounds.take(block, done == 0);
      } else {
        result = variant == version_1_1 ? short_1_1(block, last, length)
                                        : short_1_0_3(block, last, length);
      }
    }
    if (length > 64) result = rounds.finish();
    if (variant == fox_string) return mix(result - k2, (first_byte << 16) + text.length);
    if (variant != fox_path) return result;
    const Word seed = swap_bytes(last[7]) & ~(length < 8 ? ~Word{0} << 8 * length : 0);
    return (mix(result - k2, seed) << 14 >> 14) | Word{outside_assets} << 50;
  }

  struct FoxRoot {
    int length = 0;
    bool outside_assets = true;
  };

  // The start that Fox leaves off a path. Its test folder counts as outside the assets.
  template <class Text>
  UNHASH_HOST_DEVICE static FoxRoot fox_root(const Text& text) {
    constexpr Word assets = leading_word<Word>("/Assets/");
    constexpr Word tests = leading_word<Word>("tpptest");
    UNHASH_KEEP_LOOP
    for (FoxRoot root;;) {
      const Word next = text.template read<1>(root.length)[0];
      if (root.length == 8 && next << 8 == tests << 8) root.outside_assets = true;
      if ((next & 0xFF) != '/') return root;
      root = root.length == 0 && next == assets ? FoxRoot{8, false}
                                                : FoxRoot{root.length + 1, root.outside_assets};
    }
  }

  UNHASH_HOST_DEVICE static Word right(Word value, unsigned count) {
    return rotate_left<Word>(value, 64 - count);
  }
  UNHASH_HOST_DEVICE static Word fold(Word value) { return value ^ value >> 47; }
  UNHASH_HOST_DEVICE static Word mix(Word u, Word v, Word factor = 0x9DDFEA08EB382D69) {
    return fold((v ^ fold((u ^ v) * factor)) * factor) * factor;
  }

  // In these, `first` is the text from its start, and `last` the 64 bytes before its end.
  UNHASH_HOST_DEVICE static Word up_to_three(Word first, Word n, Word factor) {
    if (n == 0) return k2;
    const Word y = (first & 0xFF) + 256 * (first >> 8 * (n / 2) & 0xFF);
    return fold(y * k2 ^ (n + 4 * (first >> 8 * (n - 1) & 0xFF)) * factor) * k2;
  }

  UNHASH_HOST_DEVICE static Word short_1_0_3(const Block& first, const Block& last, Word n) {
    if (n <= 3) return up_to_three(first[0], n, k3);
    if (n <= 8) return mix(n + 8 * (first[0] & 0xFFFFFFFF), last[7] >> 32);
    if (n <= 16) return mix(first[0], right(last[7] + n, n)) ^ last[7];
    if (n <= 32) {
      const Word a = first[0] * k1;
      const Word c = last[7] * k2;
      return mix(right(a - first[1], 43) + right(c, 30) + last[6] * k0,
                 a + right(first[1] ^ k3, 20) - c + n);
    }
    const Pair v = half_1_0_3(first[0] + (n + last[6]) * k0, first[3], first[1], first[2]);
    const Pair w = half_1_0_3(first[2] + last[4], last[7], last[5], last[6]);
    return fold(fold((v[0] + w[1]) * k2 + (w[0] + v[1]) * k0) * k0 + v[1]) * k2;
  }

  UNHASH_HOST_DEVICE static Pair half_1_0_3(Word a, Word z, Word p, Word r) {
    return {a + p + r + z,
            right(a + z, 52) + right(a + p + r, 31) + right(a, 37) + right(a + p, 7)};
  }

  UNHASH_HOST_DEVICE static Word short_1_1(const Block& first, const Block& last, Word n) {
    const Word factor = k2 + 2 * n;
    if (n <= 3) return up_to_three(first[0], n, k0);
    if (n <= 7) return mix(n + 8 * (first[0] & 0xFFFFFFFF), last[7] >> 32, factor);
    if (n <= 16) {
      const Word a = first[0] + k2;
      return mix(right(last[7], 37) * factor + a, (right(a, 25) + last[7]) * factor, factor);
    }
    if (n <= 32) {
      const Word a = first[0] * k1;
      const Word c = last[7] * factor;
      return mix(right(a + first[1], 43) + right(c, 30) + last[6] * k2,
                 a + right(first[1] + k2, 18) + c, factor);
    }
    const Word ends = first[0] * k2 + last[7];
    const Word middle = first[2] * k2 + first[3] * 9;
    const Word scaled = last[6] * factor;
    const Word u = right(ends, 43) + (right(first[1], 30) + last[5]) * 9;
    const Word v = (ends ^ last[4]) + first[3] * 9 + 1;
    const Word w = swap_bytes((u + v) * factor) + scaled;
    const Word x = right(middle, 42) + last[5];
    const Word y = (swap_bytes((v + w) * factor) + last[7]) * factor;
    const Word z = middle + last[5];
    const Word a = swap_bytes((x + z) * factor + y) + first[1];
    return fold((z + a) * factor + last[4] + scaled) * factor + x;
  }

  // The state for a text of over 64 bytes, which starts from its last 64.
  struct Rounds {
    Word x, y, z;
    Pair v, w;

    UNHASH_HOST_DEVICE Rounds(const Block& last, Word n)
        : x(last[3]),
          y(last[6] + last[1]),
          z(mix(last[2] + n, last[5])),
          v(half<0>(last, n, z)),
          w(half<4>(last, y + k1, x)) {}

    UNHASH_HOST_DEVICE void take(const Block& block, bool is_first) {
      if (is_first) x = x * k1 + block[0];
      const Word next_z = right(x + y + v[0] + block[1], 37) * k1 ^ w[1];
      y = right(y + v[1] + block[6], 42) * k1 + v[0] + block[5];
      x = right(z + w[0], 33) * k1;
      z = next_z;
      v = half<0>(block, v[1] * k1, z + w[0]);
      w = half<4>(block, x + w[1], y + block[2]);
    }

    UNHASH_HOST_DEVICE Word finish() const {
      return mix(mix(v[0], w[0]) + fold(y) * k1 + z, mix(v[1], w[1]) + x);
    }

    template <int first>
    UNHASH_HOST_DEVICE static Pair half(const Block& block, Word a, Word b) {
      a += block[first];
      const Word sum = a + block[first + 1] + block[first + 2];
      return {sum + block[first + 3], right(b + a + block[first + 3], 21) + right(sum, 44) + a};
    }
  };
};

template <CityVariant variant>
struct CityKind {
  static constexpr Algorithm traits = {
      .word = std::array{"city-1.0.3", "city-1.1", "fox-path", "fox-string"}[int(variant)],
      .state_bits = 64,
      .has_seed = false,
      .most_tested_bits = variant == CityVariant::fox_path ? 50 : 64,
      .work = {8, 600}};

  template <class>
  static City make(const HashFunction& /*function*/) {
    return {variant};
  }
};

}  // namespace unhash::algorithms
