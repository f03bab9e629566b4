#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "search/engine/engine.h"
#include "search/engine/table.h"

namespace unhash::engine {

class BoxBatch;

struct Portions {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  double seconds = 0;  // By the cost model.
};

struct Outcome {
  std::vector<TableMatch> matches;
  double seconds = 0;  // That the processor was at work.
};

// A table in a processor's memory, and the two things that a processor does.
class KeyTable {
 public:
  virtual ~KeyTable() = default;

  virtual Outcome insert(const BoxBatch& batch, Portions portions) = 0;
  virtual Outcome probe(const BoxBatch& batch, Portions portions) = 0;
};

// Bytes in a processor's memory.
class Store {
 public:
  virtual ~Store() = default;

  // Keeps what was written, though it may move.
  virtual void reserve(std::size_t bytes) = 0;
  virtual void write(std::size_t offset, std::span<const std::byte> bytes) = 0;
  // Waits until all is written.
  virtual const void* data() const = 0;
};

// What the cost model knows of a processor. Times are in seconds, with all of it at work.
struct Profile {
  // Tables whose filters fit the same level of memory.
  struct Tier {
    std::uint64_t most_entries = 0;
    std::uint32_t filter_bits = 0;  // For each entry, as far as the next line allows.
    std::uint32_t most_filter_words = 0;
    double probe = 0;
    double insert = 0;
  };

  double lane_step = 0;   // One instruction on one item.
  double row_step = 0;    // One instruction on one row.
  double slice = 0;       // Starting on a slice, for one row.
  double idle_lanes = 0;  // At the end of a slice, on average.
  double portion = 0;     // What a portion should take.
  std::uint32_t lanes = 0;
  std::uint32_t portion_rows = 0;  // Zero if any number will do.
  std::uint32_t tile_items = 0;    // The same.
  unsigned host_threads = 1;
  std::uint64_t table_bytes = 0;
  std::uint64_t spare_pool_bytes = 0;  // A smaller pool is kept for the next search.
  // The most bits for each entry in the first tier, if the hash is costly. Its few more false
  // passes are cheap beside it, and a GPU uses the room that the filter leaves as a cache.
  std::uint32_t costly_filter_bits = ~0U;
  std::vector<Tier> tiers;
};

// The CPU's cores or one GPU. All else about an engine is the same for both.
class Processor {
 public:
  virtual ~Processor() = default;

  virtual std::string name() const = 0;
  virtual bool is_gpu() const = 0;
  virtual Profile profile() const = 0;
  // These must not outlive the processor.
  virtual std::unique_ptr<Store> make_store() = 0;
  virtual std::unique_ptr<KeyTable> make_table(const TableShape& shape) = 0;
};

std::unique_ptr<Processor> open_cpu(const Workers& workers, std::uint64_t table_bytes);

// These exist only in a build with CUDA. They throw DeviceError.
std::string describe_driver();
int count_gpus();
std::string describe_gpu(int number);
std::unique_ptr<Processor> open_gpu(int number, const EngineOptions& options,
                                    unsigned host_threads);

}  // namespace unhash::engine
