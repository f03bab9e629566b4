#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace unhash {

// A pool of threads for loops whose iterations are independent.
class Workers {
 public:
  explicit Workers(unsigned threads);
  ~Workers();

  unsigned threads() const { return threads_; }

  // Calls `work(i)` for each i below `count`, in no set order, and waits for them all. Rethrows the
  // first exception. Loops may nest, and may run from several threads at once.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work) const;

 private:
  struct Pool;
  unsigned threads_;
  std::unique_ptr<Pool> pool_;
};

}  // namespace unhash
