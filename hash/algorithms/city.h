#pragma once

#include <type_traits>

#include "hash/algorithms/arithmetic.h"

// Geoff Pike and Jyrki Alakuijala's CityHash64, and the Fox Engine's two hashes on top of it.
namespace unhash::algorithms {

enum class CityVariant : std::uint8_t { version_1_0_3, version_1_1, fox_path, fox_string };

// The two versions differ up to 64 bytes, and agree from there on.
struct City {
  using Word = std::uint64_t;
  template <class Value>
  using Block = std::array<Value, 8>;
  template <class Value>
  using Pair = std::array<Value, 2>;
  static constexpr int registers = 0;
  static constexpr bool bytewise = false;
  static constexpr bool reads_text = true;
  static constexpr bool branches_on_bytes = false;

  static constexpr Word k0 = 0xC3A5C85C97CB3127;
  static constexpr Word k1 = 0xB492B66FBE98F273;
  static constexpr Word k2 = 0x9AE16A3B2F90404F;
  static constexpr Word k3 = 0xC949D7C7509E6557;

  CityVariant variant = CityVariant::version_1_1;  // Never fox_path, which is a FoxPath.

  UNHASH_HOST_DEVICE auto hash(const auto& text) const {
    // A Fox string includes its final zero.
    const bool is_fox = variant == CityVariant::fox_string;
    const auto result = hash_part(text, 0, text.length + (is_fox ? 1 : 0));
    if (!is_fox) return result;
    return mix(result - k2, ((text.template read<1>(0)[0] & Word{0xFF}) << 16) + Word(text.length));
  }

  // The plain hash of the `length` bytes from `begin` on.
  UNHASH_HOST_DEVICE auto hash_part(const auto& text, int begin, int length) const {
    const auto last = text.template read<8>(begin + length - 64);
    if (length <= 64) {
      const auto first = text.template read<4>(begin);
      return variant == CityVariant::version_1_1 ? short_1_1(first, last, length)
                                                 : short_1_0_3(first, last, length);
    }
    Rounds<std::decay_t<decltype(last[0])>> rounds(last, length);
    UNHASH_KEEP_LOOP
    for (int done = 0; done == 0 || done + 64 < length; done += 64)
      text.template read<8>(begin + done,
                            [&](const auto& block) { rounds.take(block, done == 0); });
    return rounds.finish();
  }

  template <class Value>
  UNHASH_HOST_DEVICE static Value right(const Value& value, unsigned count) {
    return rotate_left<Word>(value, 64 - count);
  }
  UNHASH_HOST_DEVICE static auto fold(const auto& value) { return value ^ value >> 47; }
  UNHASH_HOST_DEVICE static auto mix(const auto& u, const auto& v,
                                     Word factor = 0x9DDFEA08EB382D69) {
    return fold((v ^ fold((u ^ v) * factor)) * factor) * factor;
  }

  // In these, `first` is the text from its start, and `last` the 64 bytes before its end.
  template <class Value>
  UNHASH_HOST_DEVICE static Value up_to_three(const Value& first, Word n, Word factor) {
    if (n == 0) return Value(k2);
    const Value y = (first & Word{0xFF}) + Word{256} * (first >> 8 * (n / 2) & Word{0xFF});
    return fold(y * k2 ^ (n + Word{4} * (first >> 8 * (n - 1) & Word{0xFF})) * factor) * k2;
  }

  template <class Value>
  UNHASH_HOST_DEVICE static Value short_1_0_3(const std::array<Value, 4>& first,
                                              const Block<Value>& last, Word n) {
    if (n <= 3) return up_to_three(first[0], n, k3);
    if (n <= 8) return mix(n + Word{8} * (first[0] & Word{0xFFFFFFFF}), last[7] >> 32);
    if (n <= 16) return mix(first[0], right(last[7] + n, n)) ^ last[7];
    if (n <= 32) {
      const Value a = first[0] * k1;
      const Value c = last[7] * k2;
      return mix(right(a - first[1], 43) + right(c, 30) + last[6] * k0,
                 a + right(first[1] ^ k3, 20) - c + n);
    }
    const Pair<Value> v = half_1_0_3(first[0] + (n + last[6]) * k0, first[3], first[1], first[2]);
    const Pair<Value> w = half_1_0_3(first[2] + last[4], last[7], last[5], last[6]);
    return fold(fold((v[0] + w[1]) * k2 + (w[0] + v[1]) * k0) * k0 + v[1]) * k2;
  }

  template <class Value>
  UNHASH_HOST_DEVICE static Pair<Value> half_1_0_3(Value a, Value z, Value p, Value r) {
    return {a + p + r + z,
            right(a + z, 52) + right(a + p + r, 31) + right(a, 37) + right(a + p, 7)};
  }

  template <class Value>
  UNHASH_HOST_DEVICE static Value short_1_1(const std::array<Value, 4>& first,
                                            const Block<Value>& last, Word n) {
    const Word factor = k2 + 2 * n;
    if (n <= 3) return up_to_three(first[0], n, k0);
    if (n <= 7) return mix(n + Word{8} * (first[0] & Word{0xFFFFFFFF}), last[7] >> 32, factor);
    if (n <= 16) {
      const Value a = first[0] + k2;
      return mix(right(last[7], 37) * factor + a, (right(a, 25) + last[7]) * factor, factor);
    }
    if (n <= 32) {
      const Value a = first[0] * k1;
      const Value c = last[7] * factor;
      return mix(right(a + first[1], 43) + right(c, 30) + last[6] * k2,
                 a + right(first[1] + k2, 18) + c, factor);
    }
    const Value ends = first[0] * k2 + last[7];
    const Value middle = first[2] * k2 + first[3] * Word{9};
    const Value scaled = last[6] * factor;
    const Value u = right(ends, 43) + (right(first[1], 30) + last[5]) * Word{9};
    const Value v = (ends ^ last[4]) + first[3] * Word{9} + Word{1};
    const Value w = swap_bytes((u + v) * factor) + scaled;
    const Value x = right(middle, 42) + last[5];
    const Value y = (swap_bytes((v + w) * factor) + last[7]) * factor;
    const Value z = middle + last[5];
    const Value a = swap_bytes((x + z) * factor + y) + first[1];
    return fold((z + a) * factor + last[4] + scaled) * factor + x;
  }

  // The state for a text of over 64 bytes, which starts from its last 64.
  template <class Value>
  struct Rounds {
    Value x, y, z;
    Pair<Value> v, w;

    UNHASH_HOST_DEVICE Rounds(const Block<Value>& last, Word n)
        : x(last[3] * k1),
          y(last[6] + last[1]),
          z(mix(last[2] + n, last[5])),
          v(half<0>(last, Value(n), z)),
          w(half<4>(last, y + k1, last[3])) {}

    UNHASH_HOST_DEVICE void take(const auto& block, bool is_first) {
      const Value next_z =
          right(x + y + v[0] + (is_first ? block[0] + block[1] : block[1]), 37) * k1 ^ w[1];
      y = multiply_add(right(y + v[1] + block[6], 42), k1, v[0] + block[5]);
      x = right(z + w[0], 33) * k1;
      z = next_z;
      v = half<0>(block, v[1] * k1, z + w[0]);
      w = half<4>(block, x + w[1], y + block[2]);
    }

    UNHASH_HOST_DEVICE Value finish() const {
      return mix(mix(v[0], w[0]) + fold(y) * k1 + z, mix(v[1], w[1]) + x);
    }

    template <int first>
    UNHASH_HOST_DEVICE static Pair<Value> half(const auto& block, Value a, const Value& b) {
      a = a + block[first];
      const Value sum = a + (block[first + 1] + block[first + 2]);
      return {sum + block[first + 3], right(b + a + block[first + 3], 21) + right(sum, 44) + a};
    }
  };
};

// Fox's hash of a path, which leaves off a start that depends on the path's bytes.
struct FoxPath {
  using Word = City::Word;
  static constexpr int registers = 0;
  static constexpr bool bytewise = false;
  static constexpr bool reads_text = true;

  City city{CityVariant::version_1_0_3};

  UNHASH_HOST_DEVICE Word hash(const auto& text) const {
    const auto [begin, outside_assets] = root_of(text);
    const int length = text.length - begin;
    const Word last = text.template read<1>(text.length - 8)[0];
    const Word seed = swap_bytes(last) & ~(length < 8 ? ~Word{0} << 8 * length : 0);
    const Word result = City::mix(city.hash_part(text, begin, length) - City::k2, seed);
    return (result << 14 >> 14) | Word{outside_assets} << 50;
  }

  struct Root {
    int length = 0;
    bool outside_assets = true;
  };

  // The start that Fox leaves off a path. Its test folder counts as outside the assets.
  template <class Text>
  UNHASH_HOST_DEVICE static Root root_of(const Text& text) {
    constexpr Word assets = leading_word<Word>("/Assets/");
    constexpr Word tests = leading_word<Word>("tpptest");
    UNHASH_KEEP_LOOP
    for (Root root;;) {
      const Word next = text.template read<1>(root.length)[0];
      if (root.length == 8 && next << 8 == tests << 8) root.outside_assets = true;
      if ((next & 0xFF) != '/') return root;
      root = root.length == 0 && next == assets ? Root{8, false}
                                                : Root{root.length + 1, root.outside_assets};
    }
  }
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
  static auto make(const HashFunction& /*function*/) {
    if constexpr (variant == CityVariant::fox_path) {
      return FoxPath{};
    } else {
      return City{variant};
    }
  }
};

}  // namespace unhash::algorithms
