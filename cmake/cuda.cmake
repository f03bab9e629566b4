# Sets UNHASH_HAVE_CUDA, and enables the language where a toolkit is found.
set(UNHASH_HAVE_CUDA OFF)
if(UNHASH_CUDA)
  find_program(CMAKE_CUDA_COMPILER nvcc HINTS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES bin)
endif()

if(UNHASH_CUDA AND CMAKE_CUDA_COMPILER)
  find_package(CUDAToolkit 12 QUIET)
  set(UNHASH_HAVE_CUDA ${CUDAToolkit_FOUND})
endif()

if(NOT UNHASH_HAVE_CUDA)
  message(STATUS "Building without CUDA: searches will run on the CPU")
  return()
endif()

# "native" fails without a GPU, and CUDA 13 dropped everything before Turing.
if(NOT CMAKE_CUDA_ARCHITECTURES)
  if(CUDAToolkit_VERSION VERSION_LESS 13)
    set(CMAKE_CUDA_ARCHITECTURES 61-virtual 86-real 90)
  else()
    set(CMAKE_CUDA_ARCHITECTURES 75-virtual 86-real 90)
  endif()
endif()
enable_language(CUDA)
# CMake 3.25.1 does not know nvcc's flag for C++20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
