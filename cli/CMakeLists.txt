# Objects, since a linker would drop the commands from an archive: nothing refers to them.
add_library(unhash_cli OBJECT)
unhash_sources(unhash_cli)
set_source_files_properties(main.cc PROPERTIES
  COMPILE_DEFINITIONS UNHASH_VERSION="${PROJECT_VERSION}")
unhash_cuda_aware(main.cc)
target_link_libraries(unhash_cli PUBLIC unhash_service Boost::program_options)

# The program itself only calls unhash_main.
add_executable(unhash ${PROJECT_SOURCE_DIR}/cmake/launcher.cc)
set_target_properties(unhash PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(UNHASH_LIBRARY)
  target_link_libraries(unhash_library PRIVATE unhash_cli)
  target_link_libraries(unhash PRIVATE unhash_settings unhash_library)
else()
  target_link_libraries(unhash PRIVATE unhash_cli)
endif()
if(WIN32)
  target_sources(unhash PRIVATE ${PROJECT_SOURCE_DIR}/cmake/windows/unhash.rc)
endif()
if(WIN32 AND UNHASH_LIBRARY)
  set_property(TARGET unhash_cli unhash_library APPEND PROPERTY COMPILE_DEFINITIONS UNHASH_BUILDS_DLL)
endif()
