unhash_layer(search storage dictionary)
unhash_cuda_aware(engine/engine.cc)
target_link_libraries(unhash_search PRIVATE PkgConfig::xxhash)

# Vectors pass between inlined functions only, so their calling convention is no concern.
set_source_files_properties(engine/cpu/kernel.cc engine/cpu/sink.cc PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-Wno-psabi;-ftree-vectorize")
