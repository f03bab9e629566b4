#pragma once

// Marks code that is compiled for both the CPU and the GPU.
#ifdef __CUDACC__
#define UNHASH_HOST_DEVICE __host__ __device__ __forceinline__
#else
#define UNHASH_HOST_DEVICE [[gnu::always_inline]] inline
#endif

// The first unrolls the short loop that follows, so that the arrays it indexes can live in
// registers. The second stops nvcc from unrolling a loop that has a long body and few turns.
#if defined(__CUDA_ARCH__)
#define UNHASH_UNROLL _Pragma("unroll")
#define UNHASH_KEEP_LOOP _Pragma("unroll 1")
#elif defined(__CUDACC__)
#define UNHASH_UNROLL
#define UNHASH_KEEP_LOOP
#else
#define UNHASH_UNROLL _Pragma("GCC unroll 8")
#define UNHASH_KEEP_LOOP
#endif
