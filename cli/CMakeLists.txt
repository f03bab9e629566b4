add_executable(unhash)
unhash_sources(unhash)
set_target_properties(unhash PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(main.cc PROPERTIES COMPILE_DEFINITIONS UNHASH_VERSION="${PROJECT_VERSION}")
unhash_cuda_aware(main.cc)
target_link_libraries(unhash PRIVATE
  unhash_ingest unhash_search unhash_reports Boost::program_options)
