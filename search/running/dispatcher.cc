#include "search/running/dispatcher.h"

#include <algorithm>
#include <utility>

#include "base/stopwatch.h"

namespace unhash {

Dispatcher::Dispatcher(const Machine& machine) : machine_(machine) {
  for (const auto& engine : machine.engines().all) {
    for (int i = 0; i < (engine->is_gpu() ? 2 : 1); ++i) {
      threads_.emplace_back([this, &engine = *engine] { serve(engine); });
    }
  }
}

Dispatcher::~Dispatcher() {
  abandon();
  const std::lock_guard lock(mutex_);
  closing_ = true;
  changed_.notify_all();
}

void Dispatcher::add(WorkItem item) {
  const Range range = item.range;
  const OpenItem open{std::make_shared<const WorkItem>(std::move(item)), range};
  const std::lock_guard lock(mutex_);
  queue_.push_back(std::make_shared<OpenItem>(open));
  changed_.notify_all();
}

void Dispatcher::abandon() {
  const std::lock_guard lock(mutex_);
  for (const auto& open : queue_) open->untaken = {};
  queue_.clear();
}

std::size_t Dispatcher::waiting() const {
  const std::lock_guard lock(mutex_);
  return queue_.size();
}

bool Dispatcher::idle() const {
  const std::lock_guard lock(mutex_);
  return queue_.empty() && working_ == 0 && finished_.empty() && !failure_;
}

std::vector<Stride> Dispatcher::collect() {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, std::chrono::milliseconds(20), [&] {
    return !finished_.empty() || failure_ || (queue_.empty() && working_ == 0);
  });
  if (failure_ && finished_.empty()) std::rethrow_exception(failure_);
  hits_waiting_ = 0;
  changed_.notify_all();
  return std::exchange(finished_, {});
}

void Dispatcher::serve(Engine& engine) {
  while (const std::shared_ptr<OpenItem> open = choose(engine)) {
    std::exception_ptr failure;
    try {
      sweep(engine, open);
    } catch (...) {
      failure = std::current_exception();
      abandon();
    }
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = failure;
    --working_;
    changed_.notify_all();
  }
}

void Dispatcher::sweep(Engine& engine, const std::shared_ptr<OpenItem>& open) {
  Stopwatch clock;
  const Request request = open->item->request(machine_.method());
  const std::unique_ptr<Sweep> prepared = engine.prepare(request);
  for (Range range; (range = take(open, *prepared)).size() > 0; clock = {}) {
    SweepResult result = prepared->run(range);
    const double seconds = engine.is_gpu() ? result.seconds : clock.seconds();
    deliver({open->item, range, std::move(result), seconds});
  }
}

std::shared_ptr<Dispatcher::OpenItem> Dispatcher::choose(const Engine& engine) {
  const auto is_fresh = [](const auto& open) { return open->engines.empty(); };
  const auto needs_help = [&](const auto& open) {
    return std::ranges::count(open->engines, &engine) == 0;
  };
  std::unique_lock lock(mutex_);
  changed_.wait(lock,
                [&] { return closing_ || (!failure_ && std::ranges::any_of(queue_, needs_help)); });
  if (closing_) return nullptr;
  const auto fresh = std::ranges::find_if(queue_, is_fresh);
  const std::shared_ptr<OpenItem>& open =
      fresh != queue_.end() ? *fresh : *std::ranges::find_if(queue_, needs_help);
  open->engines.push_back(&engine);
  ++working_;
  return open;
}

Range Dispatcher::take(const std::shared_ptr<OpenItem>& open, const Sweep& sweep) {
  const std::lock_guard lock(mutex_);
  Range& untaken = open->untaken;
  if (untaken.size() == 0) return {};
  const Range range{untaken.begin, std::min(sweep.stride_end(untaken.begin), untaken.end)};
  untaken.begin = range.end;
  if (untaken.size() == 0) queue_.erase(std::ranges::find(queue_, open));
  return range;
}

void Dispatcher::deliver(Stride stride) {
  // Keeps memory flat when hits come faster than the host can check them.
  constexpr std::size_t most_hits_waiting = 1 << 18;
  std::unique_lock lock(mutex_);
  hits_waiting_ += stride.result.hits.size();
  finished_.push_back(std::move(stride));
  changed_.notify_all();
  changed_.wait(lock, [&] { return closing_ || hits_waiting_ <= most_hits_waiting; });
}

}  // namespace unhash
