# The shared library. cli/ adds the program to it, so that a package holds the code once.
add_library(unhash_library SHARED)
unhash_sources(unhash_library)
target_link_libraries(unhash_library PRIVATE unhash_app)
target_include_directories(unhash_library INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_definitions(unhash_library PRIVATE UNHASH_VERSION="${PROJECT_VERSION}")
set_target_properties(unhash_library PROPERTIES
  OUTPUT_NAME unhash EXPORT_NAME unhash PUBLIC_HEADER ${CMAKE_CURRENT_SOURCE_DIR}/unhash.h
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(WIN32)
  set_target_properties(unhash_library PROPERTIES PREFIX "")
else()
  # The number goes up when a program that was built against the last one would no longer run.
  set_target_properties(unhash_library PROPERTIES
    SOVERSION 0 LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(unhash_library PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--no-undefined)
endif()
