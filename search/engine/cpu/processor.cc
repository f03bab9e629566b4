#include "search/engine/processor.h"

#include <fmt/core.h>

#include <cstdlib>
#include <new>

#include "base/platform.h"
#include "base/workers.h"
#include "search/engine/batch.h"
#include "search/engine/cpu/kernel.h"

namespace unhash::engine {
namespace {

// What a task takes one thread, and less than it takes to wake another.
constexpr double thread_task_seconds = 1e-4;

class CpuTable final : public Table {
 public:
  // A large calloc is cleared as its pages are first touched, so no one step takes long.
  CpuTable(const TableShape& shape, const Workers& workers)
      : memory_(std::calloc(shape.bytes(), 1), &std::free),
        table_(shape, memory_.get()),
        workers_(workers) {
    if (!memory_) throw std::bad_alloc();
    advise_huge_pages(memory_.get(), shape.bytes());
  }

  void insert(const Batch& batch, Tasks tasks) override { run(batch, tasks, false); }
  std::vector<Match> probe(const Batch& batch, Tasks tasks) override {
    return run(batch, tasks, true);
  }

 private:
  std::vector<Match> run(const Batch& batch, Tasks tasks, bool probing) const {
    const Pool& pool = batch.pool();
    const BatchView view{pool.words().data(),
                         pool.pieces().data(),
                         pool.frames().data(),
                         batch.digits().data(),
                         batch.slices().data(),
                         batch.boxes().data(),
                         static_cast<std::uint32_t>(batch.boxes().size())};
    const bool is_short = tasks.seconds * workers_.threads() < thread_task_seconds;
    std::vector<std::vector<Match>> found(is_short ? 1 : workers_.threads());
    std::atomic<std::uint64_t> next = tasks.begin;
    workers_.for_each(found.size(), [&](std::size_t thread) {
      run_on_thread(batch.algorithm(), view, table_, next, tasks.end,
                    probing ? &found[thread] : nullptr);
    });
    std::vector<Match> matches;
    for (const auto& some : found) matches.insert(matches.end(), some.begin(), some.end());
    return matches;
  }

  std::unique_ptr<void, decltype(&std::free)> memory_;
  TableView table_;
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
    return {.lane_step = 0.025 * nanosecond,
            .row_step = 0.35 * nanosecond,
            .slice = 8 * nanosecond,
            .task = thread_task_seconds / cores,
            .lanes = 16,
            .host_threads = cores,
            .narrows = true,
            .table_bytes = table_bytes_,
            .tiers = {{1 << 16, 128, 1 << 16, 0.9 * nanosecond, 8 * nanosecond},
                      {1 << 22, 32, 1 << 21, 2 * nanosecond, 14 * nanosecond},
                      {0, 16, ~0U, 6 * nanosecond, 25 * nanosecond}}};
  }

  std::unique_ptr<Table> make_table(const TableShape& shape) override {
    return std::make_unique<CpuTable>(shape, workers_);
  }

 private:
  const Workers& workers_;
  std::uint64_t table_bytes_;
  unsigned cores_ = usable_cores();
};

}  // namespace

std::unique_ptr<Processor> open_cpu(const Workers& workers, std::uint64_t table_bytes) {
  return std::make_unique<Cpu>(workers, table_bytes);
}

}  // namespace unhash::engine
