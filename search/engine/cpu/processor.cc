#include "search/engine/processor.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <tuple>
#include <utility>

#include "base/platform.h"
#include "base/stopwatch.h"
#include "base/workers.h"
#include "search/engine/batch.h"
#include "search/engine/cpu/kernel.h"
#include "search/engine/cpu/key_buffer.h"

namespace unhash::engine {
namespace {

// What a portion takes one thread, and less than it takes to wake another.
constexpr double thread_task_seconds = 1e-4;

struct CacheLines {
  std::unique_ptr<void, decltype(&std::free)> memory{nullptr, &std::free};
  std::size_t bytes = 0;
};

// Fresh pages cost as much as filling a table, so a large table takes the block of the one before.
CacheLines block_for(const TableShape& shape, CacheLines& spare) {
  constexpr std::size_t large = 8 << 20;
  if (shape.bytes() >= large && shape.bytes() <= spare.bytes) {
    std::memset(spare.memory.get(), 0, shape.cleared_bytes());
    return std::exchange(spare, {});
  }
  if (shape.bytes() >= large) spare = {};
  CacheLines block{{std::calloc(shape.bytes(), 1), &std::free}, shape.bytes()};
  if (!block.memory) throw std::bad_alloc();
  advise_huge_pages(block.memory.get(), block.bytes);
  return block;
}

class CpuStore final : public Store {
 public:
  // A large block grows without being copied.
  void reserve(std::size_t bytes) override {
    if (bytes <= block_.bytes) return;
    void* memory = std::realloc(block_.memory.get(), 2 * bytes);
    if (memory == nullptr) throw std::bad_alloc();
    std::ignore = block_.memory.release();
    block_ = {{memory, &std::free}, 2 * bytes};
  }
  void write(std::size_t offset, std::span<const std::byte> bytes) override {
    std::memcpy(static_cast<std::byte*>(block_.memory.get()) + offset, bytes.data(), bytes.size());
  }
  const void* data() const override { return block_.memory.get(); }

 private:
  CacheLines block_;
};

class CpuTable final : public KeyTable {
 public:
  CpuTable(const TableShape& shape, CacheLines& spare, const Workers& workers)
      : block_(block_for(shape, spare)),
        table_(shape, block_.memory.get()),
        spare_(spare),
        workers_(workers) {}
  ~CpuTable() override {
    if (block_.bytes > spare_.bytes) spare_ = std::move(block_);
  }

  Outcome insert(const BoxBatch& batch, Portions portions) override {
    return run(batch, portions, false);
  }
  Outcome probe(const BoxBatch& batch, Portions portions) override {
    return run(batch, portions, true);
  }

 private:
  Outcome run(const BoxBatch& batch, Portions portions, bool probing) const {
    const Stopwatch clock;
    const BatchView view{batch.pool(), batch.digits().data(), batch.slices().data(),
                         batch.boxes().data(), static_cast<std::uint32_t>(batch.boxes().size())};
    const bool is_short = portions.seconds * workers_.threads() < thread_task_seconds;
    std::vector<std::vector<TableMatch>> found(is_short ? 1 : workers_.threads());
    std::atomic<std::uint64_t> next = portions.begin;
    const auto run_shift = has_wide_vectors() ? cpu::run_with_512_bit_vectors
                           : has_vectors()    ? cpu::run_with_256_bit_vectors
                                              : cpu::run_without_vectors;
    workers_.for_each(found.size(), [&](std::size_t thread) {
      run_shift({batch.algorithm(), view, table_, next, portions.end,
                 probing ? &found[thread] : nullptr});
    });
    std::vector<TableMatch> matches;
    for (const auto& some : found) matches.insert(matches.end(), some.begin(), some.end());
    return {std::move(matches), clock.seconds()};
  }

  CacheLines block_;
  TableView table_;
  CacheLines& spare_;
  const Workers& workers_;
};

class Cpu final : public Processor {
 public:
  Cpu(const Workers& workers, std::uint64_t table_bytes)
      : workers_(workers), table_bytes_(table_bytes) {}

  std::string name() const override {
    return fmt::format("CPU, {} thread{}", workers_.threads(), workers_.threads() == 1 ? "" : "s");
  }
  bool is_gpu() const override { return false; }

  Profile profile() const override {
    const unsigned cores = std::min(workers_.threads(), cores_);
    const double nanosecond = 1e-9 / cores;
    return {.lane_step = 0.05 * nanosecond,
            .row_step = 0.5 * nanosecond,
            .slice = 12 * nanosecond,
            .idle_lanes = 8,
            .portion = thread_task_seconds / cores,
            .lanes = 16,
            .host_threads = cores,
            .table_bytes = table_bytes_,
            .tiers = {{1 << 16, 128, 1 << 16, 1.3 * nanosecond, 10 * nanosecond},
                      {1 << 22, 32, 1 << 21, 3 * nanosecond, 20 * nanosecond},
                      {0, 16, ~0U, 9 * nanosecond, 35 * nanosecond}}};
  }

  std::unique_ptr<Store> make_store() override { return std::make_unique<CpuStore>(); }
  std::unique_ptr<KeyTable> make_table(const TableShape& shape) override {
    return std::make_unique<CpuTable>(shape, spare_, workers_);
  }

 private:
  const Workers& workers_;
  std::uint64_t table_bytes_;
  unsigned cores_ = usable_cores();
  CacheLines spare_;
};

}  // namespace

std::unique_ptr<Processor> open_cpu(const Workers& workers, std::uint64_t table_bytes) {
  return std::make_unique<Cpu>(workers, table_bytes);
}

}  // namespace unhash::engine
