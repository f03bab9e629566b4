#include "library/key_number.h"

#include <fmt/core.h>

#include <ranges>

#include "base/error.h"

namespace unhash {
namespace {

__extension__ using Number128 = unsigned __int128;

Number128 widened(unhash_key number) {
  return Number128{number.high} << 64 | number.low;
}

// A part takes up whole hex digits.
int written_bits(const KeyPart& part) {
  return (part.bits + 3) / 4 * 4;
}

}  // namespace

unhash_key number_of(const Scheme& scheme, Key key) {
  if (scheme.layout.rest_bits() == 0) return {key.hash, 0};
  Number128 number = 0;
  for (const KeyPart& part : scheme.layout.parts())
    number = number << written_bits(part) | part.of(key);
  return {static_cast<std::uint64_t>(number), static_cast<std::uint64_t>(number >> 64)};
}

std::optional<Key> key_of(const Scheme& scheme, unhash_key number) {
  Number128 left = widened(number);
  if (scheme.layout.rest_bits() == 0) {
    // As in a list, it may be the whole word of which the game keeps only the low bits.
    const int bits = scheme.layout.hash_bits();
    if (left >> (bits <= 32 ? 32 : 64) != 0) return std::nullopt;
    return Key{(number.low & KeyPart{.bits = bits}.mask()) | scheme.function.forced_bits};
  }
  Key key;
  for (const KeyPart& part : std::views::reverse(scheme.layout.parts())) {
    part.put(key, static_cast<std::uint64_t>(left));
    left >>= written_bits(part);
  }
  return left == 0 ? std::optional(key) : std::nullopt;
}

Key required_key_of(const Scheme& scheme, unhash_key number) {
  if (const std::optional<Key> key = key_of(scheme, number)) return *key;
  throw InputError(fmt::format("{:#x} is too wide for a hash of scheme '{}'; nothing changed",
                               widened(number), scheme.name));
}

}  // namespace unhash
