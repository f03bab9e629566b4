cmake_minimum_required(VERSION 3.25)
project(unhash VERSION 0.1.0 DESCRIPTION "Recovers the hashed file names of games" LANGUAGES CXX)

option(UNHASH_CUDA "Build the CUDA code when a toolkit is found" ON)
option(UNHASH_LIBRARY "Build the shared library. Without it, the program is one file" ON)
option(UNHASH_TESTS "Build the tests" ON)
option(UNHASH_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)  # Where a unity build is asked for: one unit a target.

include(cmake/cuda.cmake)
include(cmake/layer.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
if(UNHASH_LIBRARY AND NOT WIN32)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  # No other library can replace a function of ours, so the compiler may inline as in a program.
  target_compile_options(unhash_settings INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>")
else()
  set(Boost_USE_STATIC_LIBS ON)  # Debian's static Boost cannot go into a shared library.
endif()
find_package(Boost 1.81 REQUIRED COMPONENTS program_options)

# A folder may use only those above it.
add_subdirectory(base)
add_subdirectory(hash)
add_subdirectory(storage)
add_subdirectory(dictionary)
add_subdirectory(scoring)
add_subdirectory(names)
add_subdirectory(ingest)
add_subdirectory(search)
add_subdirectory(reports)
add_subdirectory(app)
add_subdirectory(service)
if(UNHASH_LIBRARY)
  add_subdirectory(library)
endif()
add_subdirectory(cli)

include(cmake/install.cmake)

if(UNHASH_TESTS AND WIN32)
  include(tests/windows/programs.cmake)
elseif(UNHASH_TESTS)
  enable_testing()
  add_subdirectory(bench)
  add_subdirectory(tests)
endif()
