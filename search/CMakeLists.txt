unhash_layer(search ingest names)
unhash_cuda_aware(engine/engine.cc)
target_link_libraries(unhash_search PRIVATE PkgConfig::xxhash)

# A library of its own, as only it needs the toolkit.
if(UNHASH_HAVE_CUDA)
  file(GLOB driver_sources CONFIGURE_DEPENDS engine/cuda/*.cc)
  add_library(unhash_gpu STATIC ${driver_sources})
  unhash_embed_kernels(unhash_gpu search_kernels engine/cuda/kernel.cu)
  target_include_directories(unhash_gpu SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/toolkit)
  target_link_libraries(unhash_gpu PRIVATE unhash_hash)
  target_link_libraries(unhash_search PRIVATE unhash_gpu)
endif()

set_source_files_properties(engine/cpu/kernel_vector_256.cc engine/cpu/kernel_vector_512.cc
  engine/cpu/key_buffer.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(engine/cpu/key_buffer.cc PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
# A target attribute is not enough: g++ would spread scalars over vectors through the stack.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(avx2 -mavx2 -mbmi2)
  set(avx512 ${avx2} -mavx512f -mavx512dq -mavx512vl -mavx512bw)
  if(WIN32)
    # MinGW does not align the stack for these vectors (GCC bug 54412).
    list(APPEND avx512 -Wa,-muse-unaligned-vector-move)
  endif()
  set_property(SOURCE engine/cpu/kernel_vector_256.cc PROPERTY COMPILE_OPTIONS ${avx2})
  set_property(SOURCE engine/cpu/kernel_vector_512.cc PROPERTY COMPILE_OPTIONS ${avx512})
endif()
