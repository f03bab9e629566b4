#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "search/engine/pool.h"

namespace unhash::engine {

// Keeps the pools of finished searches. The searches of a round share most of their lists, and a
// GPU can take less time to search a list than the host takes to encode it. Any thread may use it.
class SparePools {
 public:
  using Loan = std::unique_ptr<FragmentPool, std::function<void(FragmentPool*)>>;

  SparePools(Processor& processor, const Workers& workers);

  // A pool for one search of `space`. It must not outlive this.
  Loan lend(PoolFormat format, const Space& space);

 private:
  std::unique_ptr<FragmentPool> take(const PoolFormat& format);
  void keep(std::unique_ptr<FragmentPool> pool);

  Processor& processor_;
  const Workers& workers_;
  std::uint64_t most_bytes_;
  std::mutex mutex_;
  std::list<std::unique_ptr<FragmentPool>> spares_;  // The latest first.
};

}  // namespace unhash::engine
