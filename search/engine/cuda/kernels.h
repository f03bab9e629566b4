#pragma once

#include <array>
#include <cstdint>
#include <variant>

#include "hash/algorithms/any.h"
#include "search/engine/cuda/launch.h"
#include "search/engine/cuda/resources.h"

namespace unhash::engine {

// The kernels of kernel.cu, loaded on one card from the fatbin that the program holds. For one
// thread at a time.
class Kernels {
 public:
  // Throws DeviceError if the fatbin has no code that the card can run.
  Kernels(const Card& card, const Context& context);

  // The largest filter that fits in shared memory.
  std::uint32_t shared_filter_words() const;
  void start(algorithms::Any algorithm, Launch launch, const Stream& stream);

 private:
  struct Kernel {
    CUfunction function = nullptr;
    int block_threads = 0;
  };

  const Kernel& kernel(std::size_t number);

  const Context& context_;
  int multiprocessors_;
  int shared_bytes_;
  Owned<CUmodule, &Driver::unload_module> module_;
  DeviceArray<std::byte> layouts_;
  std::array<Kernel, std::variant_size_v<algorithms::Any>> kernels_{};
};

}  // namespace unhash::engine
