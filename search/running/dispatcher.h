#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "search/running/journal.h"
#include "search/running/machine.h"

namespace unhash {

// A range that an engine has finished.
struct Stride {
  std::shared_ptr<const WorkItem> item;
  Range range;
  SweepResult result;
  double seconds = 0;  // How long the engine worked. For a GPU, only its kernels count.
};

// Threads that drive the engines through items without waiting for the host. An engine takes an
// item of its own while there is one, as preparing costs time, and then helps the others. A GPU
// has two threads, so that one prepares an item while the other's kernels run.
class Dispatcher {
 public:
  explicit Dispatcher(const Machine& machine);
  // Waits for the strides that are running.
  ~Dispatcher();

  void add(WorkItem item);
  // Forgets all work that has not begun.
  void abandon();
  // How many items have positions that no engine has taken.
  std::size_t waiting() const;
  // Whether all is done and collected.
  bool idle() const;
  // The strides finished so far, after waiting a moment for one. Rethrows an engine's failure.
  std::vector<Stride> collect();

 private:
  struct OpenItem {
    std::shared_ptr<const WorkItem> item;
    Range untaken;
    std::vector<const Engine*> engines;  // The engines that have begun it.
  };

  void serve(Engine& engine);
  void sweep(Engine& engine, const std::shared_ptr<OpenItem>& open);
  std::shared_ptr<OpenItem> choose(const Engine& engine);
  Range take(const std::shared_ptr<OpenItem>& open, const Sweep& sweep);
  void deliver(Stride stride);

  const Machine& machine_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::shared_ptr<OpenItem>> queue_;
  std::vector<Stride> finished_;
  std::size_t hits_waiting_ = 0;
  std::size_t working_ = 0;
  bool closing_ = false;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;
};

}  // namespace unhash
