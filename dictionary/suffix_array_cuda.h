#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

// The GPU's half of sort_suffixes. Only builds with CUDA define these.
namespace unhash {

// The longest text that the free memory of the GPU can sort; 0 if there is no GPU.
std::size_t cuda_sort_capacity();

// Takes 28 bytes of device memory for each byte of `text`. Throws DeviceError.
std::vector<std::int32_t> sort_suffixes_with_cuda(std::string_view text);

}  // namespace unhash
