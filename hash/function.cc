#include "hash/function.h"

#include <boost/nowide/utf/convert.hpp>
#include <string>

#include "hash/algorithms/any.h"

namespace unhash {
namespace {

template <class A>
std::uint64_t hash_utf16_units(const A& algorithm, std::string_view text) {
  auto state = algorithm.start(0);
  for (const char16_t unit :
       boost::nowide::utf::convert_string<char16_t>(text.data(), text.data() + text.size()))
    algorithm.step(state, typename A::Word{unit});
  return algorithm.finish(state);
}

}  // namespace

std::uint64_t hash_bytes(const HashFunction& function, std::string_view bytes) {
  std::string changed;
  if (!function.suffix.empty() || function.algorithm->mirrored) {
    function.mirror_bytes(changed.append(bytes).append(function.suffix));
    bytes = changed;
  }
  const auto hash = [&]<class A>(const A& algorithm) -> std::uint64_t {
    if constexpr (A::bytewise) {
      if (function.utf16_units) return hash_utf16_units(algorithm, bytes);
    }
    if constexpr (requires { algorithm.whole_result(bytes); }) {
      return algorithm.whole_result(bytes);
    } else {
      return hash_text(algorithm, bytes);
    }
  };
  return function.published(std::visit(hash, algorithms::algorithm_of(function)));
}

std::uint64_t second_half_of_digest(const HashFunction& function, std::string_view bytes) {
  const auto hash = [&](const auto& algorithm) -> std::uint64_t {
    if constexpr (requires { algorithm.second_half(bytes); }) {
      return algorithm.second_half(std::string(bytes) + function.suffix);
    }
    return 0;
  };
  return function.in_byte_order(std::visit(hash, algorithms::algorithm_of(function)));
}

bool runs_backwards(const HashFunction& function) {
  const auto test = function.algorithm->runs_backwards;
  return function.tested_bits() == function.bits && function.shift() == 0 && !function.xor_folded &&
         test != nullptr && test(function);
}

}  // namespace unhash
