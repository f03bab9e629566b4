#pragma once

#include <cstdint>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "base/workers.h"
#include "dictionary/suffix_array.h"
#include "search/engine/engine.h"

namespace unhash {

constexpr std::uint64_t least_memory = 64 << 20;

struct MachineOptions {
  Device device = Device::automatic;
  std::vector<int> gpus;  // Empty for all.
  unsigned threads = 1;
  std::uint64_t memory = std::uint64_t{2} << 30;  // Host memory for the whole process.
  std::optional<Method> method;
};

// The threads, engines and memory that runs may use. A GPU takes a second to start, so the engines
// are opened in the background.
class Machine {
 public:
  using Opener = Engines (*)(const EngineOptions&, const Workers&);
  explicit Machine(MachineOptions options, Opener open = open_engines);

  const Workers& workers() const { return workers_; }
  std::optional<Method> method() const { return options_.method; }
  // The dictionary and the spaces get this much, and the engines' tables somewhat less.
  std::uint64_t memory_share() const;
  SortDevice sort_device() const;

  // These wait until the engines are open, and throw DeviceError if they cannot be.
  const Engines& engines() const { return engines_.get(); }
  std::string device_name() const;

 private:
  MachineOptions options_;
  Workers workers_;
  std::shared_future<Engines> engines_;
};

}  // namespace unhash
