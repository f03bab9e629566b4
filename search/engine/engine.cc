#include "search/engine/engine.h"

#include "base/error.h"
#include "search/engine/self_test.h"
#include "search/engine/sweep.h"

namespace unhash {
namespace {

// Throws DeviceError if there is no GPU, or if one is too old, too full or faulty.
std::vector<std::unique_ptr<Engine>> gpu_engines([[maybe_unused]] const EngineOptions& options,
                                                 [[maybe_unused]] const Workers& workers) {
#if UNHASH_HAVE_CUDA
  if (const std::string why = engine::why_no_gpu(); !why.empty()) throw DeviceError(why);
  std::vector<std::unique_ptr<Engine>> engines;
  for (auto& gpu : engine::open_gpus(options, workers.threads())) {
    engine::self_test(*engines.emplace_back(engine::engine_on(std::move(gpu), workers)));
  }
  return engines;
#else
  throw DeviceError("this program was built without CUDA");
#endif
}

}  // namespace

Engines open_engines(const EngineOptions& options, const Workers& workers) {
  Engines engines;
  try {
    if (options.device != Device::cpu) return {gpu_engines(options, workers)};
  } catch (const DeviceError& error) {
    engines.why_no_gpu = error.what();
    if (options.device == Device::cuda)
      throw DeviceError("no GPU can be used: " + engines.why_no_gpu);
  }
  engines.all.push_back(engine::engine_on(engine::open_cpu(workers, options.host_memory), workers));
  return engines;
}

}  // namespace unhash
