#pragma once

#include <cstdint>
#include <string_view>

namespace unhash {

enum class Algorithm : std::uint8_t {
  polynomial,    // h = h * multiplier + c + addend, or (h + c + addend) * multiplier with add_first
  fnv1,          // h = h * multiplier ^ c
  fnv1a,         // h = (h ^ c) * multiplier
  crc,           // reflected, with `multiplier` as its polynomial
  mix_crc,       // a 32-bit crc, with the same constants, after Westwood's padding
  mix_classic,   // rotate and add, by 32-bit words
  joaat,         // Jenkins' one at a time
  mpq,           // Blizzard's two check values
  xxh64,         //
  murmur3_pair,  // MurmurHash3 of UTF-16 text in lower and in upper case
  murmur64a,     //
  lookup3,       // Jenkins' hashlittle2; `seed` is pb << 32 | pc
};

// An algorithm with its constants. Trivially copyable, so that a kernel can take it as it is.
struct HashFunction {
  Algorithm algorithm = Algorithm::polynomial;
  std::uint8_t state_bits = 32;  // The width of the arithmetic: 32 or 64.
  std::uint8_t bits = 32;        // How many low bits of the result an archive keeps.
  bool add_first = false;
  bool swap_halves = false;  // lookup3 gives b << 32 | c; this makes it c << 32 | b.
  std::uint64_t multiplier = 0;
  std::uint64_t addend = 0;
  std::uint64_t seed = 0;
  std::uint64_t final_xor = 0;
  std::uint64_t forced_bits = 0;  // Set in every result.

  bool operator==(const HashFunction&) const = default;

  constexpr std::uint64_t mask() const { return ~std::uint64_t{0} >> (64 - bits); }
};

std::uint64_t hash_bytes(const HashFunction& function, std::string_view bytes);

// From this width on, a whole search brings few chance matches.
constexpr bool is_wide(const HashFunction& function) {
  return function.bits >= 48;
}

// Whether a known suffix can be taken off a hash a byte at a time.
bool runs_backwards(const HashFunction& function);

// Given the hash of x + `suffix`, the hash of x. Needs runs_backwards.
std::uint64_t peel_suffix(const HashFunction& function, std::uint64_t hash,
                          std::string_view suffix);

// Given the hash of x, the hash of x + `suffix`. Needs runs_backwards.
std::uint64_t append_suffix(const HashFunction& function, std::uint64_t hash,
                            std::string_view suffix);

}  // namespace unhash
