#include "search/engine/engine.h"

#include "base/error.h"
#include "search/engine/sweep.h"

namespace unhash {

Engines open_engines(const EngineOptions& options, const Workers& workers) {
  Engines engines;
  if (options.device == Device::cuda) throw DeviceError("this program was built without CUDA");
  if (options.device == Device::automatic)
    engines.why_no_gpu = "this program was built without CUDA";
  engines.all.push_back(engine::engine_on(engine::open_cpu(workers, options.host_memory), workers));
  return engines;
}

}  // namespace unhash
