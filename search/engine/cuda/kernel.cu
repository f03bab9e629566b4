#include "hash/algorithms/any.h"
#include "search/engine/cuda/launch.h"
#include "search/engine/lanes.h"
#include "search/engine/row.h"

// A warp takes a portion: up to 32 rows, which its threads start one each, and then hand round
// while every thread holds a bundle of neighbouring items.
namespace unhash::engine {
namespace {

constexpr unsigned whole_warp = 0xFFFFFFFF;

template <class A>
constexpr std::size_t state_bytes = A::registers * sizeof(typename A::Word);

// As many as leave the state in registers. More items share more of the work of stepping through a
// row, but the code of a kernel's loop must stay within the 32 KiB of the instruction cache.
template <class A>
constexpr int items_per_thread(bool plain) {
  if (ReadsText<A>) return BranchesOnBytes<A> ? 1 : 2;
  if (Blockwise<A>) return plain ? 4 : 2;
  if (plain && A::bytewise && state_bytes<A> <= 4) return 8;
  return state_bytes<A> <= 8 || state_bytes<A> > 32 ? 4 : 2;
}

// Fewer threads have more registers each. XXH64 needs 128 for its four items.
template <class A>
constexpr int block_threads = TakesBlocks<A>        ? layout_threads
                              : state_bytes<A> > 32 ? 512
                              : state_bytes<A> > 16 ? 768
                                                    : most_threads;

// A key that passed the filter.
struct alignas(16) FilterHit {
  MixedKey mixed;
  std::uint64_t ordinal;
};
static_assert(queue_bytes == 2 * sizeof(FilterHit));

// Two warps' worth of hits for each warp, and then the filter if it fits.
extern __shared__ FilterHit shared_queues[];

__device__ __forceinline__ std::uint32_t lane() {
  return threadIdx.x % warp_size;
}

// Threads past a portion's last row repeat it.
__device__ __forceinline__ std::uint32_t row_of_lane(const Portion& portion) {
  return portion.first_row + min(lane(), portion.end_row - portion.first_row - 1);
}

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

// Reads neighbouring words with the fewest instructions.
template <int count, class Word>
UNHASH_HOST_DEVICE Lanes<Word, count> read_bundle([[maybe_unused]] const Word* first) {
  Lanes<Word, count> words;
#ifdef __CUDA_ARCH__
  using Piece = std::conditional_t<sizeof words >= 16, uint4,
                                   std::conditional_t<sizeof words == 8, uint2, std::uint32_t>>;
  Piece pieces[sizeof words / sizeof(Piece)];
  UNHASH_UNROLL
  for (std::size_t i = 0; i < std::size(pieces); ++i)
    pieces[i] = __ldg(reinterpret_cast<const Piece*>(first) + i);
  memcpy(&words, pieces, sizeof words);
#endif
  return words;
}

template <int count>
UNHASH_HOST_DEVICE Lanes<std::uint64_t, count> join_halves(
    const Lanes<std::uint32_t, count>& low, const Lanes<std::uint32_t, count>& high) {
  Lanes<std::uint64_t, count> words;
  UNHASH_UNROLL
  for (int i = 0; i < count; ++i)
    words.packs[i] = std::uint64_t{high.packs[i]} << 32 | low.packs[i];
  return words;
}

// first + index * pitch. As assembly, or nvcc would work out the address of each word near it
// afresh.
template <int pitch, class Word>
UNHASH_HOST_DEVICE const Word* moved(const Word* first, [[maybe_unused]] int index) {
#ifdef __CUDA_ARCH__
  asm("mad.wide.s32 %0, %1, %2, %0;" : "+l"(first) : "r"(index), "n"(pitch * int{sizeof(Word)}));
#endif
  return first;
}

// A cursor on the words of a bundle of items, whose stored words are `pitch` apart.
template <class Word, class Stored, int count, int pitch = gpu_tile_items>
struct ItemCursor {
  const Stored* first;

  UNHASH_HOST_DEVICE ItemCursor before() const {
    return {first - pitch * parts_of_word<Word, Stored>};
  }
  UNHASH_HOST_DEVICE void skip() { first += pitch * parts_of_word<Word, Stored>; }
  UNHASH_HOST_DEVICE Lanes<Word, count> get() const {
    if constexpr (sizeof(Stored) < sizeof(Word)) {
      return join_halves(read_bundle<count>(first), read_bundle<count>(first + pitch));
    } else {
      return read_bundle<count>(first);
    }
  }
  UNHASH_HOST_DEVICE Lanes<Word, count> at(int index, int step, std::uint32_t /*count*/) const {
    return read_bundle<count>(moved<pitch>(first, index) + step * pitch);
  }
};

}  // namespace

// A shifted 64-bit word is made of three halves, and this reads just those.
template <int count, int pitch>
class ShiftedWords<std::uint64_t, ItemCursor<std::uint64_t, std::uint32_t, count, pitch>> {
 public:
  UNHASH_HOST_DEVICE ShiftedWords(ItemCursor<std::uint64_t, std::uint32_t, count, pitch> items,
                                  std::uint32_t shift)
      : halves_{items.first + (shift < 4 ? pitch : 0)}, shift_(shift) {}

  UNHASH_HOST_DEVICE Lanes<std::uint64_t, count> next() {
    const auto low = halves_.get();
    halves_.skip();
    const auto middle = halves_.get();
    halves_.skip();
    return join_halves(shift_in<std::uint32_t>(low, middle, shift_),
                       shift_in<std::uint32_t>(middle, halves_.get(), shift_));
  }

 private:
  ItemCursor<std::uint32_t, std::uint32_t, count, pitch> halves_;
  std::uint32_t shift_;  // A GPU takes it modulo 4.
};

// A text's words are halves too, side by side.
template <>
class ShiftedWords<std::uint64_t, PackedWords<std::uint64_t>> {
 public:
  UNHASH_HOST_DEVICE ShiftedWords(PackedWords<std::uint64_t> text, std::uint32_t shift)
      : words_({reinterpret_cast<const std::uint32_t*>(text.words)}, shift) {}

  UNHASH_HOST_DEVICE std::uint64_t next() { return words_.next().packs[0]; }

 private:
  ShiftedWords<std::uint64_t, ItemCursor<std::uint64_t, std::uint32_t, 1, 1>> words_;
};

namespace {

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

// Threads that work on different rows branch apart unless their names have the same shape: where
// the hole is in a stripe or a block, and how much follows it. This orders a portion's rows by
// that, and gives thread i the lane of the ith.
template <class A>
__device__ __forceinline__ std::uint32_t order_by_shape(const BatchView& view,
                                                        const Portion& portion,
                                                        const RowHasher<A>& row) {
  const std::uint32_t before_hole = view.pooled<PackedText>(row.frame().first_text)->length;
  const std::uint32_t head = row.before_frame() + before_hole;
  const std::uint32_t held = ReadsText<A> ? head : head % (Blockwise<A> ? 64 : 32);
  const std::uint32_t shape =
      min(held + row.frame().length - before_hole, 1U << 16) * 64 + held % 64;
  const bool has_row = portion.first_row + lane() < portion.end_row;
  return sort_across_lanes((has_row ? shape : ~0U) * warp_size + lane()) % warp_size;
}

// The rows of a portion, ready for the items of one slice. Each thread has one of them.
template <class A>
struct WarpRows {
  using Word = typename A::Word;

  const A& algorithm;
  const BatchView& view;
  const Portion& portion;
  const Slice& slice;
  const AtHole<A>& at_hole;
  const Frame& frame;
  std::uint32_t order;  // From order_by_shape.
  WarpKeyQueue& keys_out;

  // Most slices are short, so lanes left idle at their ends would be much of the work. Where too
  // few bundles are left to fill the warp, each half of it takes a row, or each quarter, and so on.
  template <bool plain>
  __device__ __forceinline__ void run() const {
    constexpr std::uint32_t count = items_per_thread<A>(plain);
    static_assert(most_bundled % count == 0);
    // The first bundle may start before the slice.
    int first = -static_cast<int>(slice.skipped % count);
    UNHASH_KEEP_LOOP
    while (first < static_cast<int>(slice.count)) {
      const std::uint32_t left = min((slice.count - first + count - 1) / count, warp_size);
      std::uint32_t shift = 31 - __clz(left);
      const std::uint32_t width = 1U << shift;
      // A few idle lanes cost less than several passes.
      if (left > width && (left > width + width / 2 || 2 * width * rows() <= warp_size)) ++shift;
      run_bundles<plain, count>(first + static_cast<int>(lane() % (1U << shift) * count), shift);
      first += static_cast<int>(count << shift);
    }
  }

  __device__ __forceinline__ std::uint32_t rows() const {
    return portion.end_row - portion.first_row;
  }

  // Takes the bundle that starts at `item` through the rows. Each 2^shift threads share a row.
  template <bool plain, int count>
  __device__ __forceinline__ void run_bundles(int item, std::uint32_t shift) const {
    // Threads past the slice's end repeat its last bundle.
    const std::uint32_t stored =
        (slice.skipped + min(item, static_cast<int>(slice.count) - 1)) / count * count;
    const ItemCursor<Word, StoredWord<A>, count> words{view.pooled<StoredWord<A>>(
        slice.first_word + stored / gpu_tile_items * slice.tile_words + stored % gpu_tile_items)};
    const int inside = min(max(static_cast<int>(slice.count) - item, 0), count);
    const std::uint32_t valid = ((1U << inside) - 1) & ~0U << max(-item, 0);
    const std::uint64_t first_ordinal = portion.ordinal(portion.first_row, slice.first_item) + item;
    const std::uint32_t items = portion.box->items;
    std::uint32_t place = lane() >> shift;
    UNHASH_KEEP_LOOP
    for (std::uint32_t turns = ((rows() << shift) - 1) / warp_size + 1; turns != 0;
         --turns, place += warp_size >> shift) {
      const std::uint32_t source = A::bytewise ? place : from_lane(order, place);
      const std::uint32_t row = portion.first_row + source;
      const auto keys = hash_items<Lanes<Word, count>, plain>(
          algorithm, view, *portion.box, min(row, portion.end_row - 1), from_lane(at_hole, source),
          plain ? Frame{} : from_lane(frame, source), words, slice.length);
      keys_out.take(keys, [&] {
        return KeyNames{first_ordinal + std::uint64_t{source} * items, place < rows() ? valid : 0};
      });
    }
  }
};

template <class A>
__device__ __forceinline__ void run_portion(const A& algorithm, const Launch& launch,
                                            const Portion& portion, WarpKeyQueue& keys_out) {
  const BatchView& view = launch.view;
  const Box& box = *portion.box;
  const RowHasher<A> row(algorithm, view, box, row_of_lane(portion));
  const std::uint32_t order = A::bytewise ? lane() : order_by_shape<A>(view, portion, row);
  auto* const layout = reinterpret_cast<typename A::Word*>(
      launch.layouts + std::size_t{blockIdx.x * block_threads<A> + threadIdx.x} * layout_bytes);
  portion.for_each_slice([&](const Slice& slice) {
    // Threads read each other's layouts.
    if constexpr (TakesBlocks<A>) __syncwarp();
    const AtHole<A> at_hole = row.at_hole(algorithm, view, box, slice.length, layout);
    if constexpr (TakesBlocks<A>) __syncwarp();
    const WarpRows<A> rows{algorithm, view, portion, slice, at_hole, row.frame(), order, keys_out};
    if constexpr (!BranchesOnBytes<A>) {
      if (__all_sync(whole_warp, is_plain(box, at_hole))) return rows.template run<true>();
    }
    rows.template run<false>();
  });
}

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

template <class A>
__device__ __forceinline__ void run_portions(const A& algorithm, const Launch& launch) {
  auto* const shared_filter =
      reinterpret_cast<std::uint32_t*>(shared_queues + 2 * block_threads<A>);
  share_filter(launch, shared_filter);
  WarpKeyQueue keys_out(launch, shared_filter, ~typename A::Word{0});
  for (;;) {
    const std::uint64_t next =
        from_lane(lane() == 0 ? atomicAdd(&launch.counters->portions, 1) : 0, 0);
    if (next >= launch.portions) break;
    run_portion(algorithm, launch, launch.view.portion(launch.first_portion + next), keys_out);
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
