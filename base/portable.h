#pragma once

// Marks code that is compiled for both the CPU and the GPU.
#ifdef __CUDACC__
#define UNHASH_HOST_DEVICE __host__ __device__ __forceinline__
#else
#define UNHASH_HOST_DEVICE [[gnu::always_inline]] inline
#endif
