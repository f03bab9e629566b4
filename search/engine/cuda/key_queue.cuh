#pragma once

#include "search/engine/cuda/launch.h"
#include "search/engine/cuda/warp.cuh"
#include "search/engine/lanes.h"

// How a kernel looks its keys up: in the filter, and then in the table.
namespace unhash::engine {

// A key that passed the filter.
struct alignas(16) FilterHit {
  MixedKey mixed;
  std::uint64_t ordinal;
};
static_assert(queue_bytes == 2 * sizeof(FilterHit));

// Two warps' worth of hits for each warp, and then the filter if it fits.
extern __shared__ FilterHit shared_queues[];

// The names of a thread's keys. Key i is of `first_ordinal + i`, and counts if that bit is set.
struct KeyNames {
  std::uint64_t first_ordinal;
  std::uint32_t valid;
};

// Takes a warp's keys to the table. Hits wait until there is one for each thread, since a
// chain is slow to walk and a thread that walked one alone would hold up the other 31.
class WarpKeyQueue {
 public:
  // `word_mask` has all the bits of an algorithm's word.
  __device__ WarpKeyQueue(const Launch& launch, const std::uint32_t* shared_filter,
                          std::uint64_t word_mask)
      : launch_(launch),
        shared_filter_(shared_filter),
        is_usual_(launch.shared == SharedFilter::whole &&
                  (word_mask & ~launch.table.key_mask) == 0) {}

  // `names()` gives their KeyNames, which few keys need.
  template <class Word, int count>
  __device__ __forceinline__ void take(const Lanes<Word, count>& keys, const auto& names) {
    const TableView& table = launch_.table;
    MixedKey mixed_keys[count];
    std::uint32_t words[count];
    if (is_usual_) {
      UNHASH_UNROLL
      for (int i = 0; i < count; ++i) {
        mixed_keys[i] = table.mixed_whole(keys.packs[i]);
        words[i] = shared_filter_[table.word_of(mixed_keys[i])];
      }
    } else {
      UNHASH_UNROLL
      for (int i = 0; i < count; ++i) mixed_keys[i] = table.mixed(keys.packs[i]);
      if (!launch_.probes) return insert(mixed_keys, names());
      read_filter(mixed_keys, names().valid, words);
    }

    std::uint32_t least_missing = ~0U;
    std::uint32_t missing[count];
    UNHASH_UNROLL
    for (int i = 0; i < count; ++i) {
      missing[i] = TableShape::bits_of(mixed_keys[i]) & ~words[i];
      least_missing = min(least_missing, missing[i]);
    }
    if (!__any_sync(whole_warp, least_missing == 0)) return;

    std::uint32_t passed = 0;
    UNHASH_UNROLL
    for (int i = 0; i < count; ++i) passed |= missing[i] == 0 ? 1U << i : 0;
    const auto [ordinal, valid] = names();
    passed &= valid;
    UNHASH_KEEP_LOOP
    do {
      const int first = __ffs(passed) - 1;
      MixedKey mixed = mixed_keys[0];
      UNHASH_UNROLL
      for (int i = 1; i < count; ++i) mixed = first == i ? mixed_keys[i] : mixed;
      enqueue(passed != 0, {mixed, ordinal + first});
      passed &= passed - 1;
    } while (count > 1 && __any_sync(whole_warp, passed != 0));
  }

  __device__ void flush() const {
    __syncwarp();
    walk(queue()[lane()], lane() < waiting_);
  }

 private:
  __device__ static FilterHit* queue() {
    return shared_queues + threadIdx.x / warp_size * 2 * warp_size;
  }

  template <int count>
  __device__ __forceinline__ void insert(const MixedKey (&keys)[count], KeyNames names) const {
    const TableView& table = launch_.table;
    UNHASH_UNROLL
    for (int i = 0; i < count; ++i) {
      if ((names.valid >> i & 1) == 0) continue;
      const auto entry = static_cast<std::uint32_t>(names.first_ordinal + i);
      atomicOr(table.filter + table.word_of(keys[i]), TableShape::bits_of(keys[i]));
      table.links[entry] = {keys[i].tag,
                            atomicExch(table.heads + table.bucket_of(keys[i]), entry + 1)};
    }
  }

  template <int count>
  __device__ __forceinline__ void read_filter(const MixedKey (&keys)[count], std::uint32_t valid,
                                              std::uint32_t (&words)[count]) const {
    const TableView& table = launch_.table;
    const auto read_each = [&](const auto& read) {
      UNHASH_UNROLL
      for (int i = 0; i < count; ++i) words[i] = read(i, table.word_of(keys[i]));
    };
    if (launch_.shared == SharedFilter::whole) {
      read_each([&](int, std::uint32_t word) { return shared_filter_[word]; });
    } else if (launch_.shared == SharedFilter::summary) {
      read_each([&](int, std::uint32_t word) {
        return shared_filter_[word / 32] & 1U << word % 32 ? __ldcg(table.filter + word) : 0;
      });
    } else {
      read_each([&](int i, std::uint32_t word) {
        return valid >> i & 1 ? __ldcg(table.filter + word) : 0;
      });
    }
  }

  __device__ __forceinline__ void enqueue(bool passed, FilterHit hit) {
    const unsigned passers = __ballot_sync(whole_warp, passed);
    if (passed) queue()[waiting_ + __popc(passers & ((1U << lane()) - 1))] = hit;
    waiting_ += __popc(passers);
    if (waiting_ < warp_size) return;
    waiting_ -= warp_size;
    __syncwarp();
    walk(queue()[waiting_ + lane()], true);
    __syncwarp();
  }

  // The threads keep step, or nvcc would treat the whole kernel as divergent.
  __device__ __forceinline__ void walk(FilterHit hit, bool valid) const {
    const TableView& table = launch_.table;
    std::uint32_t next = valid ? table.heads[table.bucket_of(hit.mixed)] : 0;
    while (__any_sync(whole_warp, next != 0)) {
      if (next == 0) continue;
      const Link link = table.links[next - 1];
      if (link.tag == hit.mixed.tag) {
        const unsigned long long place = atomicAdd(&launch_.counters->matches, 1);
        if (place < launch_.capacity) launch_.matches[place] = {hit.ordinal, next - 1};
      }
      next = link.next;
    }
  }

  const Launch& launch_;
  const std::uint32_t* shared_filter_;
  bool is_usual_;  // The whole filter is shared, and keys need no mask.
  std::uint32_t waiting_ = 0;
};

__device__ __forceinline__ void share_filter(const Launch& launch, std::uint32_t* shared) {
  const TableView& table = launch.table;
  if (launch.shared == SharedFilter::whole) {
#pragma unroll 8
    for (std::uint32_t i = threadIdx.x; i < table.filter_words; i += blockDim.x)
      shared[i] = __ldcg(table.filter + i);
  } else if (launch.shared == SharedFilter::summary) {
#pragma unroll 8
    for (std::uint32_t i = threadIdx.x; i < launch.shared_words() * warp_size; i += blockDim.x) {
      const bool is_used = __ldcg(table.filter + min(i, table.filter_words - 1)) != 0;
      shared[i / warp_size] = __ballot_sync(whole_warp, is_used);
    }
  }
  __syncthreads();
}

}  // namespace unhash::engine
