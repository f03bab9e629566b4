#include "hash/algorithms/any.h"
#include "search/engine/cuda/launch.h"
#include "search/engine/lanes.h"
#include "search/engine/row.h"

// A warp takes a portion: up to 32 rows, which its threads start one each, and then hand round
// while every thread holds a few items. For the last few items of a length, each keeps its own row.
namespace unhash::engine {
namespace {

constexpr unsigned whole_warp = 0xFFFFFFFF;

// As many as leave the state in registers. Fewer threads have more of those each.
template <class A>
constexpr int items_per_thread = ReadsText<A>                                   ? 1
                                 : A::registers * sizeof(typename A::Word) <= 8 ? 4
                                                                                : 2;
constexpr int most_threads = 1024;
template <class A>
constexpr int block_threads = TakesBlocks<A>                                  ? 512
                              : A::registers * sizeof(typename A::Word) <= 16 ? most_threads
                                                                              : 768;

// A key that passed the filter.
struct alignas(16) FilterHit {
  MixedKey mixed;
  std::uint64_t ordinal;
};
static_assert(queue_bytes == 2 * most_threads * sizeof(FilterHit));

// Two warps' worth of hits for each warp, and then the filter if it fits.
extern __shared__ FilterHit shared_queues[];

__device__ __forceinline__ std::uint32_t* shared_filter() {
  return reinterpret_cast<std::uint32_t*>(shared_queues + 2 * most_threads);
}

__device__ __forceinline__ std::uint32_t lane() {
  return threadIdx.x % warp_size;
}

// Threads past a portion's last row repeat it.
__device__ __forceinline__ std::uint32_t row_of_lane(const Portion& portion) {
  return portion.first_row + min(lane(), portion.end_row - portion.first_row - 1);
}

// Takes a warp's keys to the table. Hits wait until there is one for each thread, since a
// chain is slow to walk and a thread that walked one alone would hold up the other 31.
class WarpKeyQueue {
 public:
  __device__ explicit WarpKeyQueue(const Launch& launch) : launch_(launch) {}

  // Key i is of the name `ordinal + 32 * i`, and counts if 32 * i is under `valid`.
  template <class Word, int count>
  __device__ __forceinline__ void take(const Lanes<Word, count>& keys, std::uint64_t ordinal,
                                       int valid) {
    const TableView& table = launch_.table;
    MixedKey mixed_keys[count];
    std::uint32_t words[count];
    UNHASH_UNROLL
    for (int i = 0; i < count; ++i) mixed_keys[i] = table.mixed(keys.packs[i]);

    if (launch_.shared == SharedFilter::whole) {
      UNHASH_UNROLL
      for (int i = 0; i < count; ++i) words[i] = shared_filter()[table.word_of(mixed_keys[i])];
    } else if (launch_.shared == SharedFilter::summary) {
      UNHASH_UNROLL
      for (int i = 0; i < count; ++i) {
        const std::uint32_t word = table.word_of(mixed_keys[i]);
        words[i] = shared_filter()[word / 32] & table.bit(word) ? __ldcg(table.filter + word) : 0;
      }
    } else if (launch_.probes) {
      UNHASH_UNROLL
      for (int i = 0; i < count; ++i)
        words[i] = 32 * i < valid ? __ldcg(table.filter + table.word_of(mixed_keys[i])) : 0;
    } else {
      UNHASH_UNROLL
      for (int i = 0; i < count; ++i) {
        if (32 * i < valid) insert(mixed_keys[i], static_cast<std::uint32_t>(ordinal) + 32 * i);
      }
      return;
    }

    bool passed[count];
    bool any = false;
    UNHASH_UNROLL
    for (int i = 0; i < count; ++i)
      any |= passed[i] = (~words[i] & table.bits_of(mixed_keys[i])) == 0;
    if (!__any_sync(whole_warp, any)) return;
    UNHASH_UNROLL
    for (int i = 0; i < count; ++i)
      enqueue(passed[i] && 32 * i < valid, {mixed_keys[i], ordinal + 32 * i});
  }

  __device__ void flush() const {
    __syncwarp();
    walk(queue()[lane()], lane() < waiting_);
  }

 private:
  __device__ static FilterHit* queue() {
    return shared_queues + threadIdx.x / warp_size * 2 * warp_size;
  }

  __device__ __forceinline__ void insert(MixedKey mixed, std::uint32_t entry) const {
    const TableView& table = launch_.table;
    atomicOr(table.filter + table.word_of(mixed), table.bits_of(mixed));
    table.links[entry] = {mixed.tag, atomicExch(table.heads + table.bucket_of(mixed), entry + 1)};
  }

  __device__ __forceinline__ void enqueue(bool passed, FilterHit hit) {
    const unsigned passers = __ballot_sync(whole_warp, passed);
    if (passers == 0) return;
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
  std::uint32_t waiting_ = 0;
};

// A cursor on the words of one item of a slice, and of those a warp's width apart after it.
template <class Word, int count>
class ItemCursor {
 public:
  __device__ ItemCursor(const BatchView& view, const Slice& slice, std::uint32_t item)
      : first_(reinterpret_cast<const char*>(view.pooled<Word>(slice.first_word + item))),
        pitch_(slice.pitch * std::uint32_t{sizeof(Word)}) {}

  UNHASH_HOST_DEVICE void skip() { first_ += pitch_; }
  UNHASH_HOST_DEVICE Lanes<Word, count> get() const { return at(0, 0); }
  UNHASH_HOST_DEVICE Lanes<Word, count> at([[maybe_unused]] std::uint32_t index,
                                           [[maybe_unused]] std::uint32_t end) const {
    Lanes<Word, count> words;
#ifdef __CUDA_ARCH__
    const char* const row = first_ + std::size_t{min(index, end)} * pitch_;
    UNHASH_UNROLL
    for (int i = 0; i < count; ++i)
      words.packs[i] = __ldg(reinterpret_cast<const Word*>(row) + warp_size * i);
#endif
    return words;
  }

 private:
  const char* first_;
  std::uint32_t pitch_;  // In bytes, which saves a multiplication for each word.
};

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
  if constexpr (Blockwise<A>) {
    UNHASH_UNROLL
    for (auto& word : row.chain) word = from_lane(word, source);
    UNHASH_UNROLL
    for (int i = 0; i < A::short_words; ++i) row.block[i] = from_lane(row.block[i], source);
    if (A::is_short(row.head_length & -A::block_bytes, row.length)) return row;
    UNHASH_UNROLL
    for (int i = A::short_words; i < A::block_words; ++i)
      row.block[i] = from_lane(row.block[i], source);
  }
  return row;
}

// The rows of a portion, ready for items of one length. Each thread has one of them.
template <class A, bool ends_with_item>
struct WarpRows {
  using Word = typename A::Word;
  static constexpr int count = items_per_thread<A>;

  const A& algorithm;
  const BatchView& view;
  const Portion& portion;
  const AtHole<A>& at_hole;
  const Frame& frame;
  WarpKeyQueue& keys_out;

  // Most slices are short, so lanes left idle at their ends would be much of the work.
  __device__ __forceinline__ void run(const Slice& slice) const {
    // What a name costs with the rows abreast, where threads branch apart and do one at a time.
    constexpr float slowdown = 1.7F;
    const std::uint32_t over = slice.count % (warp_size * count);
    const std::uint32_t most = slice.count - (slowdown * over < rows() * count ? over : 0);
    items_in_parallel(slice.between(0, most));
    rows_in_parallel(slice.between(most, slice.count));
  }

  __device__ __forceinline__ std::uint32_t rows() const {
    return portion.end_row - portion.first_row;
  }

  __device__ __forceinline__ void items_in_parallel(const Slice& slice) const {
    const std::uint32_t items = portion.box->items;
    for (std::uint32_t first = 0; first < slice.count; first += warp_size * count) {
      const std::uint32_t item = first + lane();
      const ItemCursor<Word, count> words(view, slice, item);
      const std::uint64_t ordinal = portion.ordinal(portion.first_row, slice.first_item + item);
      UNHASH_KEEP_LOOP
      for (std::uint32_t row = 0; row < rows(); ++row) {
        const Frame its =
            ends_with_item ? Frame{}
                           : Frame{from_lane(frame.first_text, row), from_lane(frame.holes, row)};
        const auto keys = hash_items<Lanes<Word, count>, ends_with_item>(
            algorithm, view, *portion.box, portion.first_row + row, from_lane(at_hole, row), its,
            words, slice.length);
        keys_out.take(keys, ordinal + std::uint64_t{row} * items,
                      static_cast<int>(slice.count - item));
      }
    }
  }

  __device__ __forceinline__ void rows_in_parallel(const Slice& slice) const {
    UNHASH_KEEP_LOOP
    for (std::uint32_t item = 0; item < slice.count; ++item) {
      const auto keys = hash_items<Lanes<Word, 1>, ends_with_item>(
          algorithm, view, *portion.box, row_of_lane(portion), at_hole, frame,
          ItemCursor<Word, 1>(view, slice, item), slice.length);
      keys_out.take(keys, portion.ordinal(portion.first_row + lane(), slice.first_item + item),
                    lane() < rows() ? 1 : 0);
    }
  }
};

template <class A>
__device__ __forceinline__ void run_portion(const A& algorithm, const BatchView& view,
                                            const Portion& portion, WarpKeyQueue& keys_out) {
  const Box& box = *portion.box;
  const RowHasher<A> row(algorithm, view, box, row_of_lane(portion));
  portion.for_each_slice([&](const Slice& slice) {
    const AtHole<A> at_hole = row.at_hole(algorithm, view, box, slice.length);
    if constexpr (!TakesBlocks<A>) {
      if (box.ends_with_item)
        return WarpRows<A, true>{algorithm, view, portion, at_hole, row.frame(), keys_out}.run(
            slice);
    }
    WarpRows<A, false>{algorithm, view, portion, at_hole, row.frame(), keys_out}.run(slice);
  });
}

__device__ __forceinline__ void share_filter(const Launch& launch) {
  const TableView& table = launch.table;
  if (launch.shared == SharedFilter::whole) {
    for (std::uint32_t i = threadIdx.x; i < table.filter_words; i += blockDim.x)
      shared_filter()[i] = table.filter[i];
  } else if (launch.shared == SharedFilter::summary) {
#pragma unroll 8
    for (std::uint32_t i = threadIdx.x; i < launch.shared_words() * warp_size; i += blockDim.x) {
      const bool is_used = __ldcg(table.filter + min(i, table.filter_words - 1)) != 0;
      shared_filter()[i / warp_size] = __ballot_sync(whole_warp, is_used);
    }
  }
  __syncthreads();
}

template <class A>
__device__ __forceinline__ void run_portions(const A& algorithm, const Launch& launch) {
  share_filter(launch);
  WarpKeyQueue keys_out(launch);
  for (;;) {
    const std::uint64_t next =
        from_lane(lane() == 0 ? atomicAdd(&launch.counters->portions, 1) : 0, 0);
    if (next >= launch.portions) break;
    run_portion(algorithm, launch.view, launch.view.portion(launch.first_portion + next), keys_out);
  }
  keys_out.flush();
}

constexpr std::size_t algorithm_count = std::variant_size_v<algorithms::Any>;
template <std::size_t number>
using AlgorithmAt = std::variant_alternative_t<number % algorithm_count, algorithms::Any>;

template <std::size_t number>
__device__ __forceinline__ void run_kernel(const AlgorithmAt<number>& algorithm,
                                           const Launch& launch) {
  if constexpr (number < algorithm_count) run_portions(algorithm, launch);
}

}  // namespace

// The host finds a kernel by a plain name, which ends in its algorithm's place in algorithms::Any.
// Those past the last algorithm are empty.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a number.
#define UNHASH_KERNEL(number)                                                           \
  extern "C" __global__ void __launch_bounds__(block_threads<AlgorithmAt<number>>, 1)   \
      run_portions_##number(const AlgorithmAt<number> algorithm, const Launch launch) { \
    run_kernel<number>(algorithm, launch);                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)
// clang-format off
#define UNHASH_TEN_KERNELS(tens)                                                              \
  UNHASH_KERNEL(tens##0) UNHASH_KERNEL(tens##1) UNHASH_KERNEL(tens##2) UNHASH_KERNEL(tens##3) \
  UNHASH_KERNEL(tens##4) UNHASH_KERNEL(tens##5) UNHASH_KERNEL(tens##6) UNHASH_KERNEL(tens##7) \
  UNHASH_KERNEL(tens##8) UNHASH_KERNEL(tens##9)
UNHASH_TEN_KERNELS() UNHASH_TEN_KERNELS(1) UNHASH_TEN_KERNELS(2) UNHASH_TEN_KERNELS(3)
static_assert(algorithm_count <= 40, "add ten more kernels above");
// clang-format on

}  // namespace unhash::engine
