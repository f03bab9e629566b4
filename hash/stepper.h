#pragma once

#include <array>
#include <span>
#include <string_view>

#include "hash/algorithms/any.h"

namespace unhash {

// Steps a hash that runs backwards through text, a byte at a time in either direction, on the host.
// It is for loops that do so millions of times, and works on the hash's inner state. That
// is the state before the function's suffix. Under a salt, it holds only after a text's first byte.
class Stepper {
 public:
  explicit Stepper(const HashFunction& function);

  std::uint64_t state_of(std::uint64_t hash) const;
  std::uint64_t hash_of(std::uint64_t state) const;
  std::uint64_t append(std::uint64_t state, std::string_view bytes) const;
  std::uint64_t peel(std::uint64_t state, std::string_view bytes) const;

  // The same for one finished hash.
  std::uint64_t with_suffix(std::uint64_t hash, std::string_view suffix) const {
    return hash_of(append(state_of(hash), suffix));
  }
  std::uint64_t without_suffix(std::uint64_t hash, std::string_view suffix) const {
    return hash_of(peel(state_of(hash), suffix));
  }

  // Turns the hashes of texts that end with `old_end` into those that they have with `new_end`.
  void replace_end(std::span<std::uint64_t> hashes, std::string_view old_end,
                   std::string_view new_end) const;

 private:
  template <bool backwards>
  void step_all(std::span<std::uint64_t> states, std::string_view bytes) const;

  HashFunction function_;
  algorithms::Any algorithm_;
  // For a CRC, these hold what a step does to each value of the byte that it pushes out.
  bool has_tables_ = false;
  std::array<std::uint8_t, 256> hashed_bytes_{};
  std::array<std::uint64_t, 256> forwards_{};
  std::array<std::uint64_t, 256> backwards_{};
};

}  // namespace unhash
