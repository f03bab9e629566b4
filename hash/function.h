#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace unhash {

struct HashFunction;

constexpr std::size_t longest_salt = 32;

// The lowest `bits` bits in the other order.
constexpr std::uint64_t mirror(std::uint64_t value, int bits) {
  std::uint64_t mask = ~std::uint64_t{0};
  for (int width = 32; width > 0; width /= 2) {
    mask ^= mask << width;
    value = (value >> width & mask) | (value & mask) << width;
  }
  return value >> (64 - bits);
}

constexpr std::uint64_t swap_bytes(std::uint64_t value) {
  value = (value & 0x00FF00FF00FF00FF) << 8 | (value >> 8 & 0x00FF00FF00FF00FF);
  value = (value & 0x0000FFFF0000FFFF) << 16 | (value >> 16 & 0x0000FFFF0000FFFF);
  return value << 32 | value >> 32;
}

// Edits of a few bytes that leave a linear hash as it is: {+1, -31} under a multiplier of 31.
struct NullChanges {
  bool by_xor = false;  // Whether a change is xored into the bytes, or added to them.
  std::vector<std::vector<std::int8_t>> changes;  // Each starts and ends with a byte that changes.
};

// All that the rest of the program knows of a kind of hash. Each stands in its algorithm's header.
struct Algorithm {
  // What a hash costs, in instructions on 32 bits, for the engines' cost model.
  struct Cost {
    double byte = 4;
    double finish = 25;
    bool restarts = true;  // It starts from a text's length, so lengths share no hashed prefix.
  };

  std::string_view word;  // In a scheme's description.
  int state_bits = 0;     // The width of its arithmetic, or 0 if a description chooses 32 or 64.
  // The keys of a description that it takes, besides those that every algorithm takes.
  std::string_view multiplier_key;
  bool has_seed = true;
  bool has_addend = false;
  bool has_halves = false;
  bool has_salt = false;
  bool needs_utf16 = false;
  bool has_top_bits = true;
  bool has_second_half = false;   // It can give 128 bits.
  std::size_t digest_digits = 0;  // Of a digest that lists write whole, and a key may cut short.
  // Its struct takes each byte, and gives the result, with the bits in the other order.
  bool mirrored = false;
  bool folder_keeps_slash = false;  // It tells a folder from a file by a final slash.
  int most_tested_bits = 64;        // Any further bits depend on only a part of the text.
  // The constants that its authors gave it. Without a default multiplier, a description needs one.
  std::uint64_t (*usual_multiplier)(int state_bits) = nullptr;
  std::uint64_t (*usual_seed)(const HashFunction&) = nullptr;
  bool inverts_result = false;  // The usual final xor is the usual seed.

  // Whether a known suffix can be taken off a hash a byte at a time, with these constants.
  bool (*runs_backwards)(const HashFunction&) = nullptr;
  // Two texts of one length that collide do so between any head and tail.
  bool linear = false;
  bool adds_by_xor = false;  // How a byte enters its state.
  NullChanges (*null_changes)(const HashFunction&) = nullptr;
  // The low bits of the result depend only on the low bits of the constants.
  bool truncates = false;
  Cost work;
};

std::span<const Algorithm* const> all_algorithms();
// `word` must name an algorithm.
const Algorithm* algorithm_named(std::string_view word);

// An algorithm with its constants.
struct HashFunction {
  const Algorithm* algorithm = nullptr;
  std::uint8_t state_bits = 32;  // The width of the arithmetic: 32 or 64.
  std::uint8_t bits = 32;        // How many bits of the result an archive keeps.
  bool add_first = false;
  bool swap_halves = false;
  std::uint64_t multiplier = 0;  // For a CRC, its polynomial.
  std::uint64_t addend = 0;
  std::uint64_t seed = 0;
  std::uint64_t final_xor = 0;
  std::uint64_t forced_bits = 0;  // Set in every result. They may lie above its bits.
  bool top_bits = false;          // The bits that are kept are the highest, not the lowest.
  bool signed_bytes = false;
  bool utf16_units = false;     // It takes one step for each UTF-16 unit, and not for each byte.
  bool xor_folded = false;      // The bits that are not kept are xored into the lowest ones.
  bool reversed_bytes = false;  // The hash is written with its bytes in the other order.
  bool avoids_ffff = false;     // A result from 0xFFFF0000 up becomes one from 0xFFFE0000 up.
  std::string suffix;           // Bytes that are hashed after the text.
  std::string salt;             // Bytes that are hashed after the text's first byte.

  bool operator==(const HashFunction&) const = default;

  constexpr std::uint64_t mask() const { return ~std::uint64_t{0} >> (64 - bits); }
  // How many low bits of the result are dropped.
  constexpr int shift() const { return top_bits ? state_bits - bits : 0; }
  // How many bits a false name has to match.
  constexpr int tested_bits() const {
    return std::min(std::popcount(mask() & ~forced_bits), algorithm->most_tested_bits);
  }

  // The bits of a hash that are each one bit of the result. Kernels compare only these.
  constexpr std::uint64_t screened_bits() const {
    const std::uint64_t folded = xor_folded ? (std::uint64_t{1} << (state_bits - bits)) - 1 : 0;
    return mask() & ~forced_bits & ~in_byte_order(folded);
  }
  constexpr std::uint64_t in_byte_order(std::uint64_t hash) const {
    return reversed_bytes ? swap_bytes(hash) >> (64 - bits) : hash;
  }

  // The hash that an archive stores for an algorithm's result.
  constexpr std::uint64_t published(std::uint64_t result) const {
    result = algorithm->mirrored ? mirror(result, bits) : result >> shift();
    if (xor_folded) result ^= result >> bits;
    result = ((in_byte_order(result) ^ final_xor) & mask()) | forced_bits;
    return avoids_ffff && result >> 16 == 0xFFFF ? result ^ 0x10000 : result;
  }
  // The bits of the result that a hash keeps, moved down by `shift()`.
  constexpr std::uint64_t unpublished(std::uint64_t hash) const {
    hash = in_byte_order((hash ^ final_xor) & mask());
    return algorithm->mirrored ? mirror(hash, bits) : hash;
  }
  // Makes bytes what the algorithm's struct takes.
  void mirror_bytes(std::string& bytes) const {
    if (!algorithm->mirrored) return;
    for (char& byte : bytes) byte = static_cast<char>(mirror(static_cast<std::uint8_t>(byte), 8));
  }
};

std::uint64_t hash_bytes(const HashFunction& function, std::string_view bytes);
// The 64 bits of a digest that follow those.
std::uint64_t second_half_of_digest(const HashFunction& function, std::string_view bytes);

// From this width on, a whole search brings few chance matches.
constexpr bool is_wide(const HashFunction& function) {
  return function.tested_bits() >= 48;
}

// Whether a known suffix can be taken off a hash a byte at a time, as hash/stepper.h does.
bool runs_backwards(const HashFunction& function);

}  // namespace unhash
