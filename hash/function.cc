#include "hash/function.h"

#include <stdexcept>
#include <string>

#include "base/text.h"
#include "hash/algorithms/any.h"

namespace unhash {
namespace {

std::string utf16_in_upper_case(std::string_view bytes) {
  std::string upper(bytes);
  for (std::size_t i = 0; i + 1 < upper.size(); i += 2) {
    if (upper[i + 1] == '\0') upper[i] = to_upper(upper[i]);
  }
  return upper;
}

// Some results are a pair of 32-bit hashes.
template <class A>
std::uint64_t first_of_pair(const A& second, std::string_view bytes) {
  if constexpr (std::is_same_v<A, algorithms::Mpq>) {
    return hash_text(A{1}, bytes);
  } else if constexpr (std::is_same_v<A, algorithms::Murmur3>) {
    return hash_text(second, utf16_in_upper_case(bytes));
  } else if constexpr (std::is_same_v<A, algorithms::Lookup3>) {
    return hash_text(A{second.seed_c, second.seed_b, !second.gives_b}, bytes);
  } else {
    return 0;
  }
}

std::uint64_t published(const HashFunction& function, std::uint64_t result) {
  return ((result ^ function.final_xor) | function.forced_bits) & function.mask();
}

// Takes up the computation that gave `hash`, and goes on through `bytes` in either direction.
template <bool backwards>
std::uint64_t resume(const HashFunction& function, std::uint64_t hash, std::string_view bytes) {
  const auto go_on = [&]<class A>(const A& algorithm) -> std::uint64_t {
    if constexpr (algorithms::Reversible<A>) {
      using Word = typename A::Word;
      std::array state = {
          A::unfinish(static_cast<Word>((hash ^ function.final_xor) & function.mask()))};
      const auto reversed = algorithm.reversed();
      for (std::size_t i = 0; i < bytes.size(); ++i) {
        if constexpr (backwards) {
          reversed.step(state, Word{static_cast<std::uint8_t>(bytes[bytes.size() - 1 - i])});
        } else {
          algorithm.step(state, Word{static_cast<std::uint8_t>(bytes[i])});
        }
      }
      return algorithm.finish(state);
    } else {
      throw std::logic_error("this hash does not run backwards");
    }
  };
  return published(function, std::visit(go_on, algorithms::algorithm_of(function)));
}

}  // namespace

std::uint64_t hash_bytes(const HashFunction& function, std::string_view bytes) {
  const auto hash = [&](const auto& algorithm) {
    return first_of_pair(algorithm, bytes) << 32 | hash_text(algorithm, bytes);
  };
  return published(function, std::visit(hash, algorithms::algorithm_of(function)));
}

bool runs_backwards(const HashFunction& function) {
  if ((function.forced_bits & function.mask()) != 0) return false;
  if (function.bits > function.state_bits) return false;
  switch (function.algorithm) {
    case Algorithm::polynomial:
    case Algorithm::fnv1:
    case Algorithm::fnv1a:
      // Low bits never depend on high ones, so these survive truncation.
      return function.multiplier % 2 == 1;
    case Algorithm::crc:
      // The whole register must be in the hash.
      return function.bits >= 8 && std::bit_width(function.multiplier) == function.bits &&
             function.seed <= function.mask();
    case Algorithm::joaat:
      return function.bits == 32;
    default:
      return false;
  }
}

std::uint64_t peel_suffix(const HashFunction& function, std::uint64_t hash,
                          std::string_view suffix) {
  return resume<true>(function, hash, suffix);
}

std::uint64_t append_suffix(const HashFunction& function, std::uint64_t hash,
                            std::string_view suffix) {
  return resume<false>(function, hash, suffix);
}

}  // namespace unhash
