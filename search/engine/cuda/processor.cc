#include "search/engine/processor.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "search/engine/batch.h"
#include "search/engine/cuda/kernels.h"

namespace unhash::engine {
namespace {

// The rest is for fragments, the suffix sort and the desktop.
std::uint64_t memory_for_tables(const Context& context, std::optional<std::uint64_t> most) {
  std::size_t free = 0;
  std::size_t total = 0;
  context.call("reporting its memory", &Driver::get_memory_use, &free, &total);
  return std::min<std::uint64_t>(free, most.value_or(free)) / 4 * 3;
}

// Several threads may use it. They take turns to launch, and meanwhile fill their stores.
class Gpu final : public Processor {
 public:
  // The card's memory is split among `sharers` engines.
  Gpu(const Card& card, const EngineOptions& options, std::size_t sharers, unsigned host_threads)
      : card_(card),
        context_(card),
        kernels_(card, context_),
        table_bytes_(memory_for_tables(context_, options.device_memory) / sharers),
        host_threads_(host_threads),
        matches_(context_, std::max(options.hit_buffer, 1U)) {}

  std::string name() const override { return card_.name(); }
  bool is_gpu() const override { return true; }
  Profile profile() const override;
  std::unique_ptr<Store> make_store() override;
  std::unique_ptr<KeyTable> make_table(const TableShape& shape) override;

  Outcome run(const TableView& table, const BoxBatch& batch, Portions portions, bool probing);

 private:
  SharedFilter shared_filter_for(const TableShape& table, Portions portions) const;

  Card card_;
  Context context_;
  Kernels kernels_;  // Started only under `turn_`.
  int kilohertz_ = card_.attribute(CU_DEVICE_ATTRIBUTE_CLOCK_RATE);
  int multiprocessors_ = card_.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  int cache_bytes_ = card_.attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE);
  std::uint64_t table_bytes_;
  unsigned host_threads_;
  Blocks blocks_{context_, table_bytes_ / 8};
  Stream stream_{context_};

  std::mutex turn_;  // Guards all that follows.
  Timer timer_{context_};
  DeviceArray<Counters> counters_{context_, 1};
  DeviceArray<TableMatch> matches_;
  DeviceCopy<Digit> digits_{context_};
  DeviceCopy<Slice> slices_{context_};
  DeviceCopy<Box> boxes_{context_};
};

class GpuStore final : public Store {
 public:
  GpuStore(const Context& context, Blocks& blocks, std::size_t least_bytes)
      : blocks_(blocks), block_(blocks.take(least_bytes)), stream_(context) {}

  void reserve(std::size_t bytes) override {
    if (bytes <= block_->size()) return;
    Blocks::OwnedBlock larger = blocks_.take(bytes + bytes / 2);
    stream_.copy(larger->data(), block_->data(), written_);
    stream_.wait();
    block_ = std::move(larger);
  }
  void write(std::size_t offset, std::span<const std::byte> bytes) override {
    stream_.upload(block_->data() + offset, bytes.data(), bytes.size());
    written_ = std::max(written_, offset + bytes.size());
  }
  const void* data() const override {
    stream_.wait();
    return block_->data();
  }

 private:
  Blocks& blocks_;
  Blocks::OwnedBlock block_;
  std::size_t written_ = 0;  // Where the last byte that was written ends.
  Stream stream_;            // Last, so that it finishes before the block is given back.
};

class GpuTable final : public KeyTable {
 public:
  GpuTable(Gpu& gpu, const TableShape& shape, Blocks::OwnedBlock block)
      : gpu_(gpu), block_(std::move(block)), table_(shape, block_->data()) {}

  Outcome insert(const BoxBatch& batch, Portions portions) override {
    return gpu_.run(table_, batch, portions, false);
  }
  Outcome probe(const BoxBatch& batch, Portions portions) override {
    return gpu_.run(table_, batch, portions, true);
  }

 private:
  Gpu& gpu_;
  Blocks::OwnedBlock block_;
  TableView table_;
};

Profile Gpu::profile() const {
  // One clock of one multiprocessor, in which it does about 64 integer instructions.
  const double clock = 1e-3 / kilohertz_ / multiprocessors_;
  const std::uint32_t shared = kernels_.shared_filter_words();
  const std::uint32_t cached = cache_bytes_ / 3 / sizeof(std::uint32_t);
  return {.lane_step = clock / 64,
          .row_step = clock / 16,
          .slice = 5 * clock,
          .idle_lanes = 6,
          .portion = 80000 * clock,
          .lanes = 4 * warp_size,
          .portion_rows = warp_size,
          .tile_items = gpu_tile_items,
          .host_threads = host_threads_,
          .table_bytes = table_bytes_,
          .spare_pool_bytes = std::min<std::uint64_t>(table_bytes_ / 32, 128 << 20),
          .costly_filter_bits = 48,
          .tiers = {{shared * 2, 256, shared, 0.2 * clock, 10 * clock},
                    {shared * 32, 256, shared * 32, 1 * clock, 20 * clock},
                    {cached * 32ULL / 7, 16, cached, 3 * clock, 20 * clock},
                    {0, 16, ~0U, 9 * clock, 30 * clock}}};
}

std::unique_ptr<Store> Gpu::make_store() {
  // Growing must wait for the device, so where memory is ample a store starts large.
  return std::make_unique<GpuStore>(context_, blocks_, table_bytes_ / 256);
}

std::unique_ptr<KeyTable> Gpu::make_table(const TableShape& shape) {
  Blocks::OwnedBlock block = blocks_.take(shape.bytes());
  stream_.clear(block->data(), shape.cleared_bytes());
  return std::make_unique<GpuTable>(*this, shape, std::move(block));
}

SharedFilter Gpu::shared_filter_for(const TableShape& table, Portions portions) const {
  // Each block reads the whole filter to summarize it, which a short launch would not repay.
  constexpr std::uint64_t fewest_portions_each = 32;
  const std::uint32_t room = kernels_.shared_filter_words();
  if (table.filter_words <= room) return SharedFilter::whole;
  const bool pays = table.filter_words <= room * 32 && table.entries <= table.filter_words &&
                    portions.end - portions.begin >= fewest_portions_each * multiprocessors_;
  return pays ? SharedFilter::summary : SharedFilter::none;
}

Outcome Gpu::run(const TableView& table, const BoxBatch& batch, Portions portions, bool probing) {
  const SharedFilter shared = probing ? shared_filter_for(table, portions) : SharedFilter::none;
  const void* pool = batch.pool();
  const std::lock_guard lock(turn_);
  const BatchView view{
      pool, digits_.update(batch.digits(), stream_), slices_.update(batch.slices(), stream_),
      boxes_.update(batch.boxes(), stream_), static_cast<std::uint32_t>(batch.boxes().size())};
  Outcome outcome;
  for (std::uint64_t most = portions.end - portions.begin; portions.begin < portions.end;) {
    const std::uint64_t count = std::min(most, portions.end - portions.begin);
    stream_.clear(counters_.data(), sizeof(Counters));
    outcome.seconds += timer_.time(stream_, [&] {
      kernels_.start(batch.algorithm(),
                     {probing, shared, view, table, portions.begin, count, counters_.data(),
                      matches_.data(), matches_.size()},
                     stream_);
    });
    Counters counters{};
    stream_.download(&counters, counters_.data(), 1);

    if (counters.matches <= matches_.size()) {
      portions.begin += count;
      outcome.matches.resize(outcome.matches.size() + counters.matches);
      stream_.download(std::span(outcome.matches).last(counters.matches).data(), matches_.data(),
                       counters.matches);
    } else if (count > 1) {
      // The buffer was full, so again, with as many portions as should half fill it.
      most = count / (2 * counters.matches / matches_.size() + 1) + 1;
    } else {
      matches_ = DeviceArray<TableMatch>(context_, counters.matches);
    }
  }
  return outcome;
}

}  // namespace

std::unique_ptr<Processor> open_gpu(int number, const EngineOptions& options,
                                    unsigned host_threads) {
  const auto sharers = std::max<std::size_t>(std::ranges::count(options.gpus, number), 1);
  return std::make_unique<Gpu>(Card(number), options, sharers, host_threads);
}

}  // namespace unhash::engine
