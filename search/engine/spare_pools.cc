#include "search/engine/spare_pools.h"

#include <algorithm>
#include <utility>

namespace unhash::engine {

SparePools::SparePools(Processor& processor, const Workers& workers)
    : processor_(processor), workers_(workers), most_bytes_(processor.profile().spare_pool_bytes) {}

SparePools::Loan SparePools::lend(PoolFormat format, const Space& space) {
  std::unique_ptr<FragmentPool> pool = take(format);
  if (!pool) pool = std::make_unique<FragmentPool>(std::move(format), processor_, workers_);
  pool->begin(space);
  return {pool.release(),
          [this](FragmentPool* lent) { keep(std::unique_ptr<FragmentPool>(lent)); }};
}

std::unique_ptr<FragmentPool> SparePools::take(const PoolFormat& format) {
  const std::lock_guard lock(mutex_);
  const auto spare = std::ranges::find(spares_, format, &FragmentPool::format);
  if (spare == spares_.end()) return nullptr;
  std::unique_ptr<FragmentPool> pool = std::move(*spare);
  spares_.erase(spare);
  return pool;
}

// A pool only grows, so dropping a full one is what frees the room of lists that have gone.
void SparePools::keep(std::unique_ptr<FragmentPool> pool) {
  // A GPU has two searches in hand.
  constexpr std::size_t most_spares = 2;
  if (pool->bytes() >= most_bytes_) return;
  const std::lock_guard lock(mutex_);
  spares_.push_front(std::move(pool));
  if (spares_.size() > most_spares) spares_.pop_back();
}

}  // namespace unhash::engine
