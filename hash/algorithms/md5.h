#pragma once

#include <utility>

#include "hash/algorithms/arithmetic.h"
#include "hash/algorithms/hasher.h"

namespace unhash::algorithms {

// The sines of RFC 1321.
constexpr std::array<std::uint32_t, 64> md5_constants = {
    0xD76AA478, 0xE8C7B756, 0x242070DB, 0xC1BDCEEE, 0xF57C0FAF, 0x4787C62A, 0xA8304613, 0xFD469501,
    0x698098D8, 0x8B44F7AF, 0xFFFF5BB1, 0x895CD7BE, 0x6B901122, 0xFD987193, 0xA679438E, 0x49B40821,
    0xF61E2562, 0xC040B340, 0x265E5A51, 0xE9B6C7AA, 0xD62F105D, 0x02441453, 0xD8A1E681, 0xE7D3FBC8,
    0x21E1CDE6, 0xC33707D6, 0xF4D50D87, 0x455A14ED, 0xA9E3E905, 0xFCEFA3F8, 0x676F02D9, 0x8D2A4C8A,
    0xFFFA3942, 0x8771F681, 0x6D9D6122, 0xFDE5380C, 0xA4BEEA44, 0x4BDECFA9, 0xF6BB4B60, 0xBEBFBC70,
    0x289B7EC6, 0xEAA127FA, 0xD4EF3085, 0x04881D05, 0xD9D4D039, 0xE6DB99E5, 0x1FA27CF8, 0xC4AC5665,
    0xF4292244, 0x432AFF97, 0xAB9423A7, 0xFC93A039, 0x655B59C3, 0x8F0CCC92, 0xFFEFF47D, 0x85845DD1,
    0x6FA87E4F, 0xFE2CE6E0, 0xA3014314, 0x4E0811A1, 0xF7537E82, 0xBD3AF235, 0x2AD7D2BB, 0xEB86D391};

// Ronald Rivest's MD5. The result is the first eight bytes of the digest, as a big-endian number.
struct Md5 {
  using Word = std::uint32_t;
  template <class Value>
  using Chain = std::array<Value, 4>;
  static constexpr int registers = 4;
  static constexpr bool bytewise = false;
  static constexpr int block_words = 16;
  static constexpr int block_bytes = 64;
  // A last block whose padding has begun within this many words has zeros from there to the length.
  static constexpr int short_words = 4;

  // `finish` gives the first or the second word of the digest, with its bytes as they stand there.
  bool gives_first = false;
  // A GPU adds by multiplying with this, which its compiler must not see through.
  Word one = 1;

  UNHASH_HOST_DEVICE static Chain<Word> start() {
    return {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
  }

  // For the block at `offset` of a text of `length` bytes.
  UNHASH_HOST_DEVICE static bool is_last(int offset, int length) { return length - offset < 56; }
  UNHASH_HOST_DEVICE static bool is_short(int offset, int length) {
    return length - offset < 4 * short_words;
  }
  UNHASH_HOST_DEVICE static void pad(std::array<Word, block_words>& block, int offset, int length) {
    const Word mark = Word{0x80} << 8 * (length & 3);
    UNHASH_UNROLL
    for (int i = 0; i < block_words; ++i) block[i] |= (length - offset) >> 2 == i ? mark : 0;
    if (is_last(offset, length)) block[14] = 8 * length;
  }

  // Takes a padded block, or the first words of a short one.
  template <class Value, std::size_t words>
  UNHASH_HOST_DEVICE void compress(Chain<Value>& chain, const std::array<Value, words>& block,
                                   int length) const {
    Chain<Value> state = chain;
    steps(state, block, length, std::make_integer_sequence<int, 64>{});
    UNHASH_UNROLL
    for (int i = 0; i < 4; ++i) chain[i] = chain[i] + state[i];
  }

  template <class Value>
  UNHASH_HOST_DEVICE Value finish(const Chain<Value>& chain) const {
    return gives_first ? chain[0] : chain[1];
  }

  // What `finish` gives for a text with this result.
  Word word_of(std::uint64_t result) const { return swap_bytes(result) >> (gives_first ? 0 : 32); }

  std::uint64_t whole_result(std::string_view bytes) const { return half_of_digest(bytes, 0); }
  std::uint64_t second_half(std::string_view bytes) const { return half_of_digest(bytes, 2); }

  std::uint64_t half_of_digest(std::string_view bytes, int first) const {
    const PlainText<Word> text(bytes);
    Chain<Word> chain = start();
    for (int offset = 0; offset == 0 || !is_last(offset - block_bytes, text.length);
         offset += block_bytes) {
      std::array<Word, block_words> block = text.read<block_words>(offset);
      pad(block, offset, text.length);
      compress(chain, block, text.length);
    }
    return swap_bytes(std::uint64_t{chain[first + 1]} << 32 | chain[first]);
  }

  template <class Value, std::size_t words, int... i>
  UNHASH_HOST_DEVICE void steps(Chain<Value>& state, const std::array<Value, words>& block,
                                int length, std::integer_sequence<int, i...> /*numbers*/) const {
    (step<i>(state[-i & 3], state[(1 - i) & 3], state[(2 - i) & 3], state[(3 - i) & 3], block,
             length),
     ...);
  }

  template <int i, class Value, std::size_t words>
  UNHASH_HOST_DEVICE void step(Value& a, const Value& b, const Value& c, const Value& d,
                               const std::array<Value, words>& block, int length) const {
    constexpr int round = i / 16;
    constexpr std::size_t word = std::array{i, 5 * i + 1, 3 * i + 5, 7 * i}[round] % 16;
    constexpr unsigned rotation = std::array<unsigned, 16>{
        7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21}[4 * round + i % 4];
    constexpr Word constant = md5_constants[i];
    const Value mixed = round == 0   ? d ^ (b & (c ^ d))
                        : round == 1 ? c ^ (d & (b ^ c))
                        : round == 2 ? b ^ c ^ d
                                     : c ^ (b | (d ^ ~Word{0}));
    // Logic and rotations fill one of a GPU's two integer pipelines, so most sums go to the other,
    // which takes two terms at a time. The shares that stay were chosen by measuring.
    if constexpr (word >= words) {
      const Word fixed = constant + (word == 14 ? 8 * Word(length) : 0);
      a = i % 8 == 0 ? a + fixed + mixed : add_by_multiplying(mixed, one, a + fixed);
    } else if constexpr (i % 2 == 0) {
      a = add_by_multiplying(mixed, one, a + block[word] + constant);
    } else {
      a = add_by_multiplying(mixed, one, add_by_multiplying(a, one, block[word] + constant));
    }
    a = b + rotate_left<Word>(a, rotation);
  }
};

struct Md5Kind {
  static constexpr Algorithm traits = {.word = "md5",
                                       .state_bits = 64,
                                       .has_seed = false,
                                       .has_second_half = true,
                                       .digest_digits = 32,
                                       .work = {3, 150}};

  template <class>
  static Md5 make(const HashFunction& function) {
    return {function.shift() != 0};
  }
};

}  // namespace unhash::algorithms
