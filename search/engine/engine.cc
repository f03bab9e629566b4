#include "search/engine/engine.h"

#include "base/error.h"
#include "search/engine/self_test.h"
#include "search/engine/sweep.h"

namespace unhash {
namespace {

Engines gpu_engines([[maybe_unused]] const EngineOptions& options,
                    [[maybe_unused]] const Workers& workers) {
#if UNHASH_HAVE_CUDA
  Engines engines{{}, engine::why_no_gpu()};
  if (!engines.why_no_gpu.empty()) return engines;
  for (auto& gpu : engine::open_gpus(options, workers.threads())) {
    engine::self_test(*engines.all.emplace_back(engine::engine_on(std::move(gpu), workers)));
  }
  return engines;
#else
  return {{}, "this program was built without CUDA"};
#endif
}

}  // namespace

Engines open_engines(const EngineOptions& options, const Workers& workers) {
  Engines engines = options.device == Device::cpu ? Engines{} : gpu_engines(options, workers);
  if (!engines.all.empty()) return engines;
  if (options.device == Device::cuda)
    throw DeviceError("no GPU can be used: " + engines.why_no_gpu);
  engines.all.push_back(engine::engine_on(engine::open_cpu(workers, options.host_memory), workers));
  return engines;
}

}  // namespace unhash
