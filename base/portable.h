#pragma once

// Marks code that is compiled for both the CPU and the GPU.
#ifdef __CUDACC__
#define UNHASH_HOST_DEVICE __host__ __device__ __forceinline__
#else
#define UNHASH_HOST_DEVICE [[gnu::always_inline]] inline
#endif

// Unrolls the short loop that follows, so that the arrays it indexes can live in registers.
#if defined(__CUDA_ARCH__)
#define UNHASH_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define UNHASH_UNROLL
#else
#define UNHASH_UNROLL _Pragma("GCC unroll 8")
#endif
