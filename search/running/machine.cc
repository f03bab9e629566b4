#include "search/running/machine.h"

#include <algorithm>

namespace unhash {

Machine::Machine(MachineOptions options, Opener open)
    : options_(std::move(options)), workers_(options_.threads) {
  // A table fills its share to the byte, where the dictionary's size is only estimated.
  const EngineOptions engines{
      .device = options_.device, .host_memory = memory_share() / 4 * 3, .gpus = options_.gpus};
  engines_ = std::async(std::launch::async, open, engines, std::cref(workers_));
}

std::uint64_t Machine::memory_share() const {
  // For the program itself, SQLite's cache and the matches in hand.
  constexpr std::uint64_t reserve = 256 << 20;
  return (options_.memory - std::min(reserve, options_.memory / 2)) / 2;
}

SortDevice Machine::sort_device() const {
  return options_.device == Device::cpu ? SortDevice::cpu : SortDevice::fastest;
}

std::string Machine::device_name() const {
  std::string name;
  for (const auto& engine : engines().all) name += (name.empty() ? "" : " + ") + engine->name();
  return name;
}

}  // namespace unhash
