#include "hash/algorithms/any.h"
#include "search/engine/cuda/item_cursor.cuh"
#include "search/engine/cuda/key_queue.cuh"
#include "search/engine/cuda/launch.h"
#include "search/engine/cuda/warp.cuh"
#include "search/engine/lanes.h"
#include "search/engine/row.h"

// A warp takes a portion: up to 32 rows, which its threads start one each, and then hand round
// while every thread holds a bundle of neighbouring items.
namespace unhash::engine {
namespace {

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

// Threads past a portion's last row repeat it.
__device__ __forceinline__ std::uint32_t row_of_lane(const Portion& portion) {
  return portion.first_row + min(lane(), portion.end_row - portion.first_row - 1);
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
