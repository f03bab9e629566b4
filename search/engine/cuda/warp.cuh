#pragma once

#include "search/engine/cuda/launch.h"
#include "search/engine/row.h"

// How a warp's threads pass values to one another.
namespace unhash::engine {

constexpr unsigned whole_warp = 0xFFFFFFFF;

__device__ __forceinline__ std::uint32_t lane() {
  return threadIdx.x % warp_size;
}

template <class T>
__device__ __forceinline__ T from_lane(T value, std::uint32_t source) {
  return __shfl_sync(whole_warp, value, source);
}

template <class A>
__device__ __forceinline__ Hasher<A> from_lane(Hasher<A> hasher, std::uint32_t source) {
  UNHASH_UNROLL
  for (auto& word : hasher.state) word = from_lane(word, source);
  if constexpr (algorithms::Salted<A>) hasher.position = from_lane(hasher.position, source);
  if constexpr (!A::bytewise) {
    hasher.pending = from_lane(hasher.pending, source);
    hasher.position = from_lane(hasher.position, source);
    hasher.length = from_lane(hasher.length, source);
  }
  return hasher;
}

template <class A>
__device__ __forceinline__ BlockAtHole<A> from_lane(BlockAtHole<A> row, std::uint32_t source) {
  row.head_length = from_lane(row.head_length, source);
  row.length = from_lane(row.length, source);
  row.layout_end = from_lane(row.layout_end, source);
  if constexpr (Blockwise<A>) {
    UNHASH_UNROLL
    for (auto& word : row.chain) word = from_lane(word, source);
  }
  row.layout += static_cast<int>(source - lane()) * int{layout_bytes / sizeof *row.layout};
  return row;
}

__device__ __forceinline__ Frame from_lane(const Frame& frame, std::uint32_t source) {
  return {from_lane(frame.first_text, source), from_lane(frame.holes, source), 0,
          from_lane(frame.suffix_word, source)};
}

// Sorts a warp's numbers, by a bitonic network.
__device__ __forceinline__ std::uint32_t sort_across_lanes(std::uint32_t number) {
  UNHASH_KEEP_LOOP
  for (std::uint32_t run = 2; run <= warp_size; run *= 2) {
    UNHASH_KEEP_LOOP
    for (std::uint32_t gap = run / 2; gap != 0; gap /= 2) {
      const std::uint32_t other = __shfl_xor_sync(whole_warp, number, gap);
      const bool keeps_less = ((lane() & gap) == 0) == ((lane() & run) == 0);
      number = keeps_less ? min(number, other) : max(number, other);
    }
  }
  return number;
}

}  // namespace unhash::engine
