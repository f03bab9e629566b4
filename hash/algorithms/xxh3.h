#pragma once

#include "hash/algorithms/xxh32.h"
#include "hash/algorithms/xxh64.h"

namespace unhash::algorithms {

// XXH3's default secret, and a word of padding for reads that straddle two.
constexpr std::array<std::uint64_t, 25> xxh3_secret = {
    0xBE4BA423396CFEB8, 0x1CAD21F72C81017C, 0xDB979083E96DD4DE, 0x1F67B3B7A4A44072,
    0x78E5C0CC4EE679CB, 0x2172FFCC7DD05A82, 0x8E2443F7744608B8, 0x4C263A81E69035E0,
    0xCB00C391BB52283C, 0xA32E531B8B65D088, 0x4EF90DA297486471, 0xD8ACDEA946EF1938,
    0x3F349CE33F76FAA8, 0x1D4F0BC7C7BBDCF9, 0x3159B4CD4BE0518A, 0x647378D9C97E9FC8,
    0xC3EBD33483ACC5EA, 0xEB6313FAFFA081C5, 0x49DAF0B751DD0D17, 0x9E68D429265516D3,
    0xFCA1477D58BE162B, 0xCE31D07AD1B8F88F, 0x280416958F3ACB45, 0x7E404BBBCAFBD7AF};
#ifdef __CUDACC__
__device__ constexpr auto xxh3_secret_on_device = xxh3_secret;
#endif

// Yann Collet's XXH3 of 64 bits. It has a formula for each of several ranges of length.
struct Xxh3 {
  using Word = std::uint64_t;
  using Pair = std::array<Word, 2>;
  static constexpr int registers = 0;
  static constexpr bool bytewise = false;
  static constexpr bool reads_text = true;

  Word seed = 0;

  template <class Text>
  UNHASH_HOST_DEVICE Word hash(const Text& text) const {
    const int n = text.length;
    if (n > 240) return of_long(text);
    // Pieces of 16 bytes come from both ends in turn. Past 128 bytes, they come in order.
    const int pieces = n > 128 ? n / 16 + 1 : n > 16 ? (n + 31) / 32 * 2 : 2;
    Word sum = n * Xxh64::prime1;
    Word first = 0;
    UNHASH_KEEP_LOOP
    for (int i = 0; i < pieces; ++i) {
      const bool is_last = i + 1 == pieces;
      const int offset = n > 128 ? (is_last ? n - 16 : 16 * i) : i % 2 == 0 ? 8 * i : n - 8 * i - 8;
      const Pair piece = text.template read<2>(offset);
      if (i == 0) first = piece[0];
      if (n <= 16 && is_last) return of_short(first, piece[1], n);
      if (i == 8) sum = avalanche(sum);
      const int key = i < 8 ? 16 * i : is_last ? 119 : 16 * (i - 8) + 3;
      sum += folded_product(piece[0] ^ (secret(key) + seed), piece[1] ^ (secret(key + 8) - seed));
    }
    return avalanche(sum);
  }

  // `first` and `last` are the eight bytes at each end of the text.
  UNHASH_HOST_DEVICE Word of_short(Word first, Word last, int n) const {
    if (n > 8) {
      const Word low = first ^ ((secret(24) ^ secret(32)) + seed);
      const Word high = last ^ ((secret(40) ^ secret(48)) - seed);
      return avalanche(n + swap_bytes(low) + high + folded_product(low, high));
    }
    if (n > 3) {
      const Word key = (secret(8) ^ secret(16)) - (seed ^ swap_bytes(seed & 0xFFFFFFFF));
      Word hash = (first << 32 | last >> 32) ^ key;
      hash =
          (hash ^ rotate_left<Word>(hash, 49) ^ rotate_left<Word>(hash, 24)) * 0x9FB21C651E98DF25;
      hash = (hash ^ ((hash >> 35) + n)) * 0x9FB21C651E98DF25;
      return hash ^ hash >> 28;
    }
    const Word bytes =
        (first & 0xFF) << 16 | (first >> 8 * (n / 2) & 0xFF) << 24 | last >> 56 | n << 8;
    return Xxh64::avalanche(n == 0 ? seed ^ secret(56) ^ secret(64)
                                   : bytes ^ (((secret(0) ^ secret(4)) & 0xFFFFFFFF) + seed));
  }

  template <class Text>
  UNHASH_HOST_DEVICE Word of_long(const Text& text) const {
    std::array<Word, 8> sums = {Xxh32::prime3, Xxh64::prime1, Xxh64::prime2, Xxh64::prime3,
                                Xxh64::prime4, Xxh32::prime2, Xxh64::prime5, Xxh32::prime1};
    const int last = (text.length - 1) / 64;
    UNHASH_KEEP_LOOP
    for (int stripe = 0; stripe <= last; ++stripe) {
      const auto block = text.template read<8>(stripe == last ? text.length - 64 : 64 * stripe);
      UNHASH_UNROLL
      for (int i = 0; i < 8; ++i) {
        const Word keyed =
            block[i] ^ secret((stripe == last ? 121 : stripe % 16 * 8) + 8 * i, seed);
        sums[i] += block[i ^ 1] + (keyed & 0xFFFFFFFF) * (keyed >> 32);
        if (stripe % 16 == 15 && stripe != last)
          sums[i] = (sums[i] ^ sums[i] >> 47 ^ secret(128 + 8 * i, seed)) * Xxh32::prime1;
      }
    }
    Word sum = text.length * Xxh64::prime1;
    UNHASH_UNROLL
    for (int i = 0; i < 8; i += 2)
      sum += folded_product(sums[i] ^ secret(11 + 8 * i, seed),
                            sums[i + 1] ^ secret(19 + 8 * i, seed));
    return avalanche(sum);
  }

  // Eight bytes of the secret. For a long text, the seed is added to its words and taken off in
  // turn.
  UNHASH_HOST_DEVICE static Word secret(int offset, Word added = 0) {
#ifdef __CUDA_ARCH__
    const Word* words = xxh3_secret_on_device.data() + offset / 8;
#else
    const Word* words = xxh3_secret.data() + offset / 8;
#endif
    if (offset / 8 % 2 == 1) added = 0 - added;
    return (words[0] + added) >> offset % 8 * 8 | (words[1] - added) << 8 << (56 - offset % 8 * 8);
  }

  UNHASH_HOST_DEVICE static Word folded_product(Word a, Word b) {
#ifdef __CUDA_ARCH__
    return a * b ^ __umul64hi(a, b);
#else
    return a * b ^ static_cast<Word>(static_cast<__uint128_t>(a) * b >> 64);
#endif
  }

  UNHASH_HOST_DEVICE static Word avalanche(Word hash) {
    hash = (hash ^ hash >> 37) * 0x165667919E3779F9;
    return hash ^ hash >> 32;
  }
};

struct Xxh3Kind : MadeFromSeed<Xxh3> {
  static constexpr Algorithm traits = {.word = "xxh3", .state_bits = 64, .work = {8, 300}};
};

}  // namespace unhash::algorithms
