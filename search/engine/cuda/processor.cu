#include <algorithm>
#include <map>
#include <utility>

#include "base/cuda.cuh"
#include "search/engine/batch.h"
#include "search/engine/cuda/kernel.cuh"
#include "search/engine/processor.h"

namespace unhash::engine {
namespace {

// Small tables come and go by the thousand, so their memory is kept for the next.
constexpr std::size_t most_spare_bytes = 128 << 20;

class Stream {
 public:
  Stream() {
    cudaStream_t stream = nullptr;
    check_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "making a stream");
    stream_.reset(stream);
  }

  cudaStream_t get() const { return stream_.get(); }

  void clear(void* memory, std::size_t bytes) const {
    check_cuda(cudaMemsetAsync(memory, 0, bytes, get()), "clearing memory");
  }
  template <class T>
  void upload(T* to, std::span<const T> from) const {
    if (from.empty()) return;
    check_cuda(cudaMemcpyAsync(to, from.data(), from.size_bytes(), cudaMemcpyHostToDevice, get()),
               "receiving data");
  }
  // Waits for all that came before, too.
  template <class T>
  void download(std::span<T> to, const T* from) const {
    check_cuda(cudaMemcpyAsync(to.data(), from, to.size_bytes(), cudaMemcpyDeviceToHost, get()),
               "searching");
    check_cuda(cudaStreamSynchronize(get()), "searching");
  }

 private:
  struct Destroy {
    void operator()(cudaStream_t stream) const { cudaStreamDestroy(stream); }
  };
  std::unique_ptr<CUstream_st, Destroy> stream_;
};

// The device's copy of a host array that only grows.
template <class T>
class Mirror {
 public:
  // `serial` changes when the array is another one.
  const T* update(const std::vector<T>& values, std::uint64_t serial, const Stream& stream) {
    if (std::exchange(serial_, serial) != serial) copied_ = 0;
    if (values.size() > array_.size()) {
      array_ = {};
      array_ = DeviceArray<T>(values.size() * 3 / 2 + 4096);
      copied_ = 0;
    }
    stream.upload(array_.data() + copied_, std::span(values).subspan(copied_));
    copied_ = values.size();
    return array_.data();
  }

 private:
  DeviceArray<T> array_;
  std::size_t copied_ = 0;
  std::uint64_t serial_ = 0;
};

class Gpu final : public Processor {
 public:
  // The device must be the current one.
  Gpu(int device, std::uint64_t table_bytes, std::uint32_t hit_buffer, unsigned host_threads)
      : device_(device),
        table_bytes_(table_bytes),
        host_threads_(host_threads),
        matches_(std::max(hit_buffer, 1U)) {
    check_cuda(cudaGetDeviceProperties(&properties_, device), "describing itself");
    check_cuda(cudaDeviceGetAttribute(&kilohertz_, cudaDevAttrClockRate, device),
               "describing itself");
  }

  std::string name() const override { return properties_.name; }
  bool is_gpu() const override { return true; }
  Profile profile() const override;
  std::unique_ptr<Table> make_table(const TableShape& shape) override;

  void keep_spare(DeviceArray<char> memory) {
    if (memory.size() <= most_spare_bytes) spares_.emplace(memory.size(), std::move(memory));
    if (spares_.size() > 4) spares_.erase(spares_.begin());
  }

  // Appends the matches, if it probes.
  void run(const TableView& table, const Batch& batch, Tasks tasks, std::vector<Match>* matches);

 private:
  void select() const { check_cuda(cudaSetDevice(device_), "being selected"); }
  std::uint32_t shared_filter_words() const {
    return static_cast<std::uint32_t>((properties_.sharedMemPerBlockOptin - queue_bytes) /
                                      sizeof(std::uint32_t));
  }
  BatchView upload(const Batch& batch);

  int device_;
  std::uint64_t table_bytes_;
  unsigned host_threads_;
  cudaDeviceProp properties_{};
  int kilohertz_ = 0;
  Stream stream_;
  DeviceArray<Counters> counters_{1};
  DeviceArray<Match> matches_;
  std::multimap<std::size_t, DeviceArray<char>> spares_;
  std::uint64_t launches_ = 0;
  Mirror<char> words_;
  Mirror<Piece> pieces_;
  Mirror<Frame> frames_;
  Mirror<Digit> digits_;
  Mirror<Slice> slices_;
  Mirror<Box> boxes_;
};

class GpuTable final : public Table {
 public:
  GpuTable(Gpu& gpu, const TableShape& shape, DeviceArray<char> memory)
      : gpu_(gpu), memory_(std::move(memory)), table_(shape, memory_.data()) {}
  ~GpuTable() override { gpu_.keep_spare(std::move(memory_)); }

  void insert(const Batch& batch, Tasks tasks) override { gpu_.run(table_, batch, tasks, nullptr); }
  std::vector<Match> probe(const Batch& batch, Tasks tasks) override {
    std::vector<Match> matches;
    gpu_.run(table_, batch, tasks, &matches);
    return matches;
  }

 private:
  Gpu& gpu_;
  DeviceArray<char> memory_;
  TableView table_;
};

Profile Gpu::profile() const {
  // One clock of one multiprocessor, in which it does about 64 integer instructions.
  const double clock = 1e-3 / kilohertz_ / properties_.multiProcessorCount;
  const std::uint32_t shared = shared_filter_words();
  const std::uint32_t roomy = std::min(shared, 1U << 15);  // Leaves the rest to cache the items.
  const std::uint32_t cached = properties_.l2CacheSize / 3 / sizeof(std::uint32_t);
  return {.lane_step = clock / 64,
          .row_step = clock / 16,
          .slice = 5 * clock,
          .task = 80000 * clock,
          .lanes = 4 * warp_size,
          .task_rows = warp_size,
          .host_threads = host_threads_,
          .table_bytes = table_bytes_,
          .tiers = {{roomy * 2, 256, roomy, 0.2 * clock, 10 * clock},
                    {shared * 24, 16, shared, 1 * clock, 10 * clock},
                    {cached * 32ULL / 7, 16, cached, 3 * clock, 20 * clock},
                    {0, 16, ~0U, 9 * clock, 30 * clock}}};
}

std::unique_ptr<Table> Gpu::make_table(const TableShape& shape) {
  select();
  const auto spare = spares_.lower_bound(shape.bytes());
  DeviceArray<char> memory = spare != spares_.end()
                                 ? std::move(spares_.extract(spare).mapped())
                                 : DeviceArray<char>(std::max<std::size_t>(shape.bytes(), 1 << 20));
  stream_.clear(memory.data(), shape.cleared_bytes());
  return std::make_unique<GpuTable>(*this, shape, std::move(memory));
}

BatchView Gpu::upload(const Batch& batch) {
  const Pool& pool = batch.pool();
  ++launches_;
  return {words_.update(pool.words(), pool.serial(), stream_),
          pieces_.update(pool.pieces(), pool.serial(), stream_),
          frames_.update(pool.frames(), pool.serial(), stream_),
          digits_.update(batch.digits(), launches_, stream_),
          slices_.update(batch.slices(), launches_, stream_),
          boxes_.update(batch.boxes(), launches_, stream_),
          static_cast<std::uint32_t>(batch.boxes().size())};
}

void Gpu::run(const TableView& table, const Batch& batch, Tasks tasks,
              std::vector<Match>* matches) {
  select();
  const Launch::Mode mode = matches == nullptr ? Launch::Mode::insert
                            : table.filter_words <= shared_filter_words()
                                ? Launch::Mode::probe_shared
                                : Launch::Mode::probe_global;
  const BatchView view = upload(batch);
  for (std::uint64_t most = tasks.end - tasks.begin; tasks.begin < tasks.end;) {
    const std::uint64_t count = std::min(most, tasks.end - tasks.begin);
    stream_.clear(counters_.data(), sizeof(Counters));
    launch_kernel(
        batch.algorithm(),
        {mode, view, table, tasks.begin, count, counters_.data(), matches_.data(), matches_.size()},
        properties_, stream_.get());
    Counters counters{};
    stream_.download(std::span(&counters, 1), counters_.data());

    if (counters.matches <= matches_.size()) {
      tasks.begin += count;
      if (counters.matches == 0) continue;
      matches->resize(matches->size() + counters.matches);
      stream_.download(std::span(*matches).last(counters.matches), matches_.data());
    } else if (count > 1) {
      // The buffer was full, so again, with as many tasks as should half fill it.
      most = count / (2 * counters.matches / matches_.size() + 1) + 1;
    } else {
      matches_ = DeviceArray<Match>(counters.matches);
    }
  }
}

}  // namespace

std::vector<std::unique_ptr<Processor>> open_gpus(const EngineOptions& options,
                                                  unsigned host_threads) {
  std::vector<int> devices = options.gpus;
  if (int count = 0; devices.empty()) {
    check_cuda(cudaGetDeviceCount(&count), "being counted");
    for (int device = 0; device < count; ++device) devices.push_back(device);
  }
  std::vector<std::unique_ptr<Processor>> gpus;
  for (const int device : devices) {
    check_cuda(cudaSetDevice(device), "being selected");
    std::size_t free = 0;
    std::size_t total = 0;
    check_cuda(cudaMemGetInfo(&free, &total), "reporting its memory");
    // The rest is for fragments, the suffix sort and the desktop.
    const std::uint64_t share =
        std::min<std::uint64_t>(free, options.device_memory.value_or(free)) / 4 * 3;
    gpus.push_back(std::make_unique<Gpu>(device, share / std::ranges::count(devices, device),
                                         options.hit_buffer, host_threads));
  }
  return gpus;
}

std::string why_no_gpu() {
  int driver = 0;
  int count = 0;
  if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)
    return "no NVIDIA driver is installed";
  const cudaError_t status = cudaGetDeviceCount(&count);
  return status == cudaSuccess ? "" : cudaGetErrorString(status);
}

}  // namespace unhash::engine
