#pragma once

#include "hash/algorithms/hasher.h"

namespace unhash::algorithms {

// SHA-1, of FIPS 180. The result is the first eight bytes of the digest, as a big-endian number.
// Few games use it, so it hashes one text at a time, which keeps the build short.
struct Sha1 {
  using Word = std::uint64_t;
  using Chain = std::array<std::uint32_t, 5>;
  static constexpr int registers = 0;
  static constexpr bool bytewise = false;
  static constexpr bool reads_text = true;

  template <class Text>
  UNHASH_HOST_DEVICE static Word hash(const Text& text) {
    const Chain chain = digest(text);
    return Word{chain[0]} << 32 | chain[1];
  }

  static Word second_half(std::string_view bytes) {
    const Chain chain = digest(PlainText<Word>(bytes));
    return Word{chain[2]} << 32 | chain[3];
  }

  template <class Text>
  UNHASH_HOST_DEVICE static Chain digest(const Text& text) {
    Chain chain = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
    UNHASH_KEEP_LOOP
    for (int left = text.length; left >= -8; left -= 64) {
      const auto read = text.template read<8>(text.length - left);
      std::array<std::uint32_t, 16> block;
      UNHASH_UNROLL
      for (int i = 0; i < 8; ++i) {
        const Word word = swap_bytes(read[i] | (left >> 3 == i ? Word{0x80} << 8 * (left & 7) : 0));
        block[2 * i] = word >> 32;
        block[2 * i + 1] = word;
      }
      if (left < 56) block[15] = 8 * text.length;
      compress(chain, block);
    }
    return chain;
  }

  UNHASH_HOST_DEVICE static void compress(Chain& chain, std::array<std::uint32_t, 16>& block) {
    using Half = std::uint32_t;
    auto [a, b, c, d, e] = chain;
    UNHASH_UNROLL
    for (int i = 0; i < 80; ++i) {
      Half& word = block[i % 16];
      if (i >= 16)
        word = rotate_left<Half>(
            word ^ block[(i + 2) % 16] ^ block[(i + 8) % 16] ^ block[(i + 13) % 16], 1);
      const Half mixed = i < 20   ? (d ^ (b & (c ^ d))) + 0x5A827999
                         : i < 40 ? (b ^ c ^ d) + 0x6ED9EBA1
                         : i < 60 ? ((b & c) | (d & (b | c))) + 0x8F1BBCDC
                                  : (b ^ c ^ d) + 0xCA62C1D6;
      const Half next = rotate_left<Half>(a, 5) + mixed + e + word;
      e = d;
      d = c;
      c = rotate_left<Half>(b, 30);
      b = a;
      a = next;
    }
    chain = {chain[0] + a, chain[1] + b, chain[2] + c, chain[3] + d, chain[4] + e};
  }
};

struct Sha1Kind {
  static constexpr Algorithm traits = {.word = "sha1",
                                       .state_bits = 64,
                                       .has_seed = false,
                                       .has_second_half = true,
                                       .digest_digits = 40,
                                       .work = {8, 2500}};

  template <class>
  static Sha1 make(const HashFunction& /*function*/) {
    return {};
  }
};

}  // namespace unhash::algorithms
