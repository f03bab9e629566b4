add_library(unhash_settings INTERFACE)
target_include_directories(unhash_settings INTERFACE ${PROJECT_SOURCE_DIR})
# Fused multiply-adds would let confidences, and so results, differ between machines.
target_compile_options(unhash_settings INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wundef;-Wno-missing-field-initializers>"
  "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;-Xcompiler=-Wall,-Wextra,-Wno-missing-field-initializers>")
# g++ 12 sees overlapping copies inside std::string that are not there (GCC bug 105329).
target_compile_options(unhash_settings INTERFACE "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict>")
# In a unity build every source is included, and g++ takes it for a header.
target_compile_options(unhash_settings INTERFACE
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>")
if(UNHASH_WERROR)
  target_compile_options(unhash_settings INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-Werror>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings;-Xcompiler=-Werror>")
endif()

if(WIN32)
  include(cmake/windows/settings.cmake)
  set(other_system posix)
else()
  set(other_system windows)
endif()

# Gives `target` every source under the current folder, but for those of the other system and
# those that need the CUDA toolkit.
function(unhash_sources target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
  list(FILTER sources EXCLUDE REGEX "_${other_system}\\.cc$")
  list(FILTER sources EXCLUDE REGEX "/engine/cuda/[^/]*$")
  target_sources(${target} PRIVATE ${sources})
  # The macros of windows.h must not reach other sources.
  list(FILTER sources INCLUDE REGEX "_windows\\.cc$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Tells `source` whether this build has CUDA. Few sources know, so switching it rebuilds little.
function(unhash_cuda_aware source)
  set_property(SOURCE ${source} APPEND PROPERTY
    COMPILE_DEFINITIONS UNHASH_HAVE_CUDA=$<BOOL:${UNHASH_HAVE_CUDA}>
                        UNHASH_HAVE_CUDA_SORT=$<BOOL:${UNHASH_HAVE_CUDA_SORT}>)
endfunction()

# Makes the current folder the library unhash_<name>, resting on the layers named after it.
function(unhash_layer name)
  add_library(unhash_${name} STATIC)
  unhash_sources(unhash_${name})
  list(TRANSFORM ARGN PREPEND unhash_)
  target_link_libraries(unhash_${name} PUBLIC unhash_settings ${ARGN})
endfunction()

# Compiles the files, one after another, into `target` as
# `std::string_view unhash::embedded::<function>()`, so that the program needs none beside it.
function(unhash_embed target function)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ REGEX "^[^/]" OUTPUT_VARIABLE files)
  set(source ${PROJECT_BINARY_DIR}/embedded/${function}.cc)
  add_custom_command(OUTPUT ${source} DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    COMMAND ${CMAKE_COMMAND} "-DINPUTS=${files}" -DOUTPUT=${source} -DFUNCTION=${function}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake VERBATIM)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
