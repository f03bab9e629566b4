#include "search/engine/cuda/kernels.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "base/error.h"
#include "search/engine/block_row.h"

namespace unhash::embedded {
std::string_view search_kernels();
}

namespace unhash::engine {
namespace {

CUmodule load_kernels(const Card& card, const Context& context) {
  CUmodule module = nullptr;
  const CUresult status =
      context.attempt(&Driver::load_module, &module, embedded::search_kernels().data());
  if (status == CUDA_ERROR_NO_BINARY_FOR_GPU) {
    throw DeviceError("this build has no kernels for compute capability " +
                      card.compute_capability());
  }
  check_driver(status, "loading the kernels");
  return module;
}

}  // namespace

Kernels::Kernels(const Card& card, const Context& context)
    : context_(context),
      multiprocessors_(card.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)),
      // Cards before Volta have nothing to opt into.
      shared_bytes_(std::max(card.attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
                             card.attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK))),
      module_(load_kernels(card, context), {&context}),
      layouts_(context, std::size_t{layout_bytes} * layout_threads * multiprocessors_) {}

std::uint32_t Kernels::shared_filter_words() const {
  return static_cast<std::uint32_t>((shared_bytes_ - most_threads * queue_bytes) /
                                    sizeof(std::uint32_t));
}

const Kernels::Kernel& Kernels::kernel(std::size_t number) {
  if (kernels_[number].function != nullptr) return kernels_[number];
  const char* const action = "loading a kernel";
  Kernel loaded;
  context_.call(action, &Driver::get_kernel, &loaded.function, module_.get(),
                fmt::format("run_portions_{}", number).c_str());
  context_.call(action, &Driver::set_kernel_attribute, loaded.function,
                CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, shared_bytes_);
  // That is the kernel's launch bound.
  context_.call(action, &Driver::get_kernel_attribute, &loaded.block_threads,
                CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, loaded.function);
  return kernels_[number] = loaded;
}

void Kernels::start(algorithms::Any algorithm, Launch launch, const Stream& stream) {
  const auto& [function, block_threads] = kernel(algorithm.index());
  const auto blocks =
      static_cast<unsigned>(std::min<std::uint64_t>(multiprocessors_, launch.portions));
  const auto shared = static_cast<unsigned>(block_threads * queue_bytes +
                                            launch.shared_words() * sizeof(std::uint32_t));
  launch.layouts = layouts_.data();
  std::array<void*, 2> parameters = {
      std::visit([](auto& chosen) -> void* { return &chosen; }, algorithm), &launch};
  context_.call("starting a kernel", &Driver::launch_kernel, function, blocks, 1, 1, block_threads,
                1, 1, shared, stream.get(), parameters.data(), nullptr);
}

}  // namespace unhash::engine
