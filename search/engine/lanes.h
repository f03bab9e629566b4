#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "base/portable.h"
#include "hash/function.h"

namespace unhash::engine {

// Several values that the hash algorithms treat as one. A pack is a vector on the CPU and an
// integer on the GPU; either way, having a few of them keeps the pipelines full.
template <class Pack, int count>
struct Lanes {
  static constexpr int size = count;
  Pack packs[count];

  Lanes() = default;
  template <class Word>
  requires std::is_integral_v<Word> UNHASH_HOST_DEVICE explicit Lanes(Word word) {
    UNHASH_UNROLL
    for (int i = 0; i < count; ++i) packs[i] = Pack{} + word;
  }
};

template <class T>
concept HasLanes = requires(T value) {
  value.packs;
};

template <class Left, class Right>
concept EitherHasLanes = HasLanes<Left> || HasLanes<Right>;

// A plain integer stands for the same value in every lane.
template <class T>
UNHASH_HOST_DEVICE const auto& pack_of(const T& value, [[maybe_unused]] int i) {
  if constexpr (HasLanes<T>) {
    return value.packs[i];
  } else {
    return value;
  }
}

// These are folds and not loops, since nvcc is very slow to unroll thousands of loops in one
// kernel.
template <class Value>
using LaneNumbers = std::make_integer_sequence<int, Value::size>;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a name and an operator.
#define UNHASH_LANEWISE(name, op)                                                         \
  template <class Result, int... i>                                                       \
  UNHASH_HOST_DEVICE Result name(const auto& left, const auto& right,                     \
                                 std::integer_sequence<int, i...> /*lanes*/) {            \
    Result result;                                                                        \
    ((result.packs[i] = pack_of(left, i) op pack_of(right, i)), ...);                     \
    return result;                                                                        \
  }                                                                                       \
  template <class Left, class Right>                                                      \
  requires EitherHasLanes<Left, Right> UNHASH_HOST_DEVICE auto operator op(Left left,     \
                                                                           Right right) { \
    using Result = std::conditional_t<HasLanes<Left>, Left, Right>;                       \
    return name<Result>(left, right, LaneNumbers<Result>{});                              \
  }
// NOLINTEND(bugprone-macro-parentheses)
UNHASH_LANEWISE(lane_sums, +)
UNHASH_LANEWISE(lane_differences, -)
UNHASH_LANEWISE(lane_products, *)
UNHASH_LANEWISE(lane_ands, &)
UNHASH_LANEWISE(lane_ors, |)
UNHASH_LANEWISE(lane_xors, ^)
UNHASH_LANEWISE(lane_left_shifts, <<)
UNHASH_LANEWISE(lane_right_shifts, >>)
#undef UNHASH_LANEWISE

// `word` moved up by less than its size, with the top bytes of `earlier` below it.
template <class Word, class Value>
UNHASH_HOST_DEVICE Value shift_in(const Value& earlier, Value word, std::uint32_t bytes) {
#ifdef __CUDA_ARCH__
  if constexpr (HasLanes<Value>) {
    UNHASH_UNROLL
    for (int i = 0; i < word.size; ++i)
      word.packs[i] = shift_in<Word>(earlier.packs[i], word.packs[i], bytes);
    return word;
  } else if constexpr (sizeof(Word) == 8) {
    // The three halves that count are picked first, since only halves can be shifted.
    const std::uint32_t low = bytes < 4 ? earlier >> 32 : earlier;
    const std::uint32_t middle = bytes < 4 ? word : earlier >> 32;
    const std::uint32_t high = bytes < 4 ? word >> 32 : word;
    return Word{__funnelshift_l(middle, high, 8 * bytes)} << 32 |
           __funnelshift_l(low, middle, 8 * bytes);
  } else {
    return __funnelshift_l(earlier, word, 8 * bytes);
  }
#else
  // Two shifts, since one by the whole width is undefined.
  return (word << 8 * bytes) | (earlier >> 8 >> 8 * (std::uint32_t{sizeof(Word)} - 1 - bytes));
#endif
}

#ifdef __CUDACC__
// Left to itself, nvcc spends further instructions on adding the cross terms and the addend.
template <int count>
UNHASH_HOST_DEVICE auto multiply_add(const Lanes<std::uint64_t, count>& values,
                                     std::uint64_t factor, auto addend) {
  Lanes<std::uint64_t, count> sums;
  UNHASH_UNROLL
  for (int i = 0; i < count; ++i) {
#ifdef __CUDA_ARCH__
    asm("{ .reg .b32 a, b, c, d, low, high; mov.b64 {a, b}, %1; mov.b64 {c, d}, %2;"
        "mov.b64 {low, high}, %3; mad.lo.cc.u32 low, a, c, low; madc.hi.u32 high, a, c, high;"
        "mad.lo.u32 high, a, d, high; mad.lo.u32 high, b, c, high; mov.b64 %0, {low, high}; }"
        : "=l"(sums.packs[i])
        : "l"(values.packs[i]), "l"(factor), "l"(pack_of(addend, i)));
#else
    sums.packs[i] = values.packs[i] * factor + pack_of(addend, i);
#endif
  }
  return sums;
}

// A product that all lanes share is made once, which nvcc would not do by itself.
template <int count>
UNHASH_HOST_DEVICE auto multiply_add(std::uint64_t value, std::uint64_t factor,
                                     Lanes<std::uint64_t, count> addends) {
  return addends + multiply_add(Lanes<std::uint64_t, 1>(value), factor, std::uint64_t{0}).packs[0];
}

// As assembly, or nvcc would take the common factor out of a chain of these.
UNHASH_HOST_DEVICE std::uint32_t multiply_add_32(std::uint32_t value, std::uint32_t factor,
                                                 std::uint32_t addend) {
#ifdef __CUDA_ARCH__
  asm("mad.lo.u32 %0, %1, %2, %3;" : "=r"(value) : "r"(value), "r"(factor), "r"(addend));
  return value;
#else
  return value * factor + addend;
#endif
}

template <int count>
UNHASH_HOST_DEVICE auto add_by_multiplying(const Lanes<std::uint32_t, count>& values,
                                           std::uint32_t one, const auto& addend) {
  return [&]<int... i>(std::integer_sequence<int, i...>) {
    Lanes<std::uint32_t, count> sums;
    ((sums.packs[i] = multiply_add_32(values.packs[i], one, pack_of(addend, i))), ...);
    return sums;
  }
  (std::make_integer_sequence<int, count>{});
}

// One instruction picks the byte, and fills the others from the top one.
template <int count>
UNHASH_HOST_DEVICE auto byte_of_rest(Lanes<std::uint64_t, count> rests,
                                     [[maybe_unused]] std::uint32_t index) {
#ifdef __CUDA_ARCH__
  UNHASH_UNROLL
  for (std::uint64_t& rest : rests.packs) rest = __byte_perm(rest, rest >> 32, 0x7770 | index);
#endif
  return rests;
}

template <int count>
UNHASH_HOST_DEVICE auto operator*(Lanes<std::uint64_t, count> left, std::uint64_t right) {
  return multiply_add(left, right, std::uint64_t{0});
}
#endif

template <HasLanes Value>
UNHASH_HOST_DEVICE Value operator-(const Value& value) {
  return 0U - value;
}

template <class Pack, int count>
UNHASH_HOST_DEVICE auto swap_bytes(Lanes<Pack, count> values) {
  UNHASH_UNROLL
  for (Pack& pack : values.packs) {
    if constexpr (std::is_integral_v<Pack>) {
      pack = unhash::swap_bytes(pack);
    } else {
      for (unsigned i = 0; i < sizeof pack / 8; ++i) pack[i] = unhash::swap_bytes(pack[i]);
    }
  }
  return values;
}

template <class Pack, int count>
UNHASH_HOST_DEVICE auto look_up(const std::uint32_t* table, const Lanes<Pack, count>& places) {
  Lanes<Pack, count> found;
  UNHASH_UNROLL
  for (int i = 0; i < count; ++i) {
    const Pack at = places.packs[i];
    if constexpr (std::is_integral_v<Pack>) {
      found.packs[i] = table[at];
    } else {
      found.packs[i] = Pack{table[at[0]], table[at[1]], table[at[2]], table[at[3]],
                            table[at[4]], table[at[5]], table[at[6]], table[at[7]]};
    }
  }
  return found;
}

}  // namespace unhash::engine
