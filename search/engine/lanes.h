#pragma once

#include <cstdint>
#include <type_traits>

#include "base/portable.h"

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

#define UNHASH_LANEWISE(op)                                                                        \
  template <class Left, class Right>                                                               \
  requires EitherHasLanes<Left, Right> UNHASH_HOST_DEVICE auto operator op(Left left,              \
                                                                           Right right) {          \
    std::conditional_t<HasLanes<Left>, Left, Right> result;                                        \
    UNHASH_UNROLL                                                                                  \
    for (int i = 0; i < result.size; ++i) result.packs[i] = pack_of(left, i) op pack_of(right, i); \
    return result;                                                                                 \
  }
UNHASH_LANEWISE(+)
UNHASH_LANEWISE(-)
UNHASH_LANEWISE(*)
UNHASH_LANEWISE(&)
UNHASH_LANEWISE(|)
UNHASH_LANEWISE(^)
UNHASH_LANEWISE(<<)
UNHASH_LANEWISE(>>)
#undef UNHASH_LANEWISE

// Rotates left by less than a word.
template <class Word, class Value>
UNHASH_HOST_DEVICE Value rotate_bytes(Value value, std::uint32_t bytes) {
#ifdef __CUDA_ARCH__
  if constexpr (HasLanes<Value>) {
    UNHASH_UNROLL
    for (Word& pack : value.packs) pack = rotate_bytes<Word>(pack, bytes);
    return value;
  } else if constexpr (sizeof(Word) == 8) {
    // Picking bytes takes two instructions, and shifting six.
    const auto picks = static_cast<std::uint32_t>(0x7654321076543210 << 4 * bytes >> 32);
    const auto low = static_cast<std::uint32_t>(value);
    const auto high = static_cast<std::uint32_t>(value >> 32);
    return Word{__byte_perm(low, high, picks >> 16)} << 32 | __byte_perm(low, high, picks);
  } else {
    return __funnelshift_l(value, value, 8 * bytes);
  }
#else
  return (value << 8 * bytes) | (value >> 8 * (-bytes % std::uint32_t{sizeof(Word)}));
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

template <int count>
UNHASH_HOST_DEVICE auto operator*(Lanes<std::uint64_t, count> left, std::uint64_t right) {
  UNHASH_UNROLL
  for (std::uint64_t& pack : left.packs) {
#ifdef __CUDA_ARCH__
    asm("{ .reg .b32 a, b, c, d, low, high; mov.b64 {a, b}, %0; mov.b64 {c, d}, %1;"
        "mul.wide.u32 %0, a, c; mov.b64 {low, high}, %0;"
        "mad.lo.u32 high, a, d, high; mad.lo.u32 high, b, c, high; mov.b64 %0, {low, high}; }"
        : "+l"(pack)
        : "l"(right));
#else
    pack *= right;
#endif
  }
  return left;
}
#endif

template <HasLanes Value>
UNHASH_HOST_DEVICE Value operator-(const Value& value) {
  return 0U - value;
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
