# Finds the CUDA toolkit, and chooses the GPUs to compile for. It sets:
#   UNHASH_HAVE_CUDA       the search kernels are built. They need nvcc and cuda.h, on any system
#   UNHASH_HAVE_CUDA_SORT  the suffix sort is too. It needs the CUDA runtime, which MinGW cannot link
option(UNHASH_ALL_GPUS "Compile for GTX 10 to RTX 50, V100, A100 and H100, as a release does" OFF)
set(UNHASH_KERNELS "" CACHE FILEPATH "The kernels.fatbin of another build of these sources")

set(UNHASH_HAVE_CUDA OFF)
set(UNHASH_HAVE_CUDA_SORT OFF)
if(UNHASH_CUDA)
  find_program(CMAKE_CUDA_COMPILER nvcc HINTS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES bin)
endif()
if(UNHASH_CUDA AND CMAKE_CUDA_COMPILER)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --version OUTPUT_VARIABLE about)
  if(about MATCHES "release ([0-9]+)" AND CMAKE_MATCH_1 GREATER_EQUAL 12)
    set(UNHASH_HAVE_CUDA ON)
  endif()
endif()
if(NOT UNHASH_HAVE_CUDA)
  message(STATUS "Building without CUDA: searches will run on the CPU")
  return()
endif()

# cuda.h is copied, as the folder that holds it may be Linux's own /usr/include.
file(REAL_PATH ${CMAKE_CUDA_COMPILER} nvcc)
cmake_path(GET nvcc PARENT_PATH toolkit_programs)
find_file(cuda_header cuda.h NO_CACHE NO_CMAKE_FIND_ROOT_PATH REQUIRED
  HINTS ${toolkit_programs}/.. ${toolkit_programs}/../targets/x86_64-linux /usr
  PATH_SUFFIXES include)
configure_file(${cuda_header} toolkit/cuda.h COPYONLY)

execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE offered)
string(REGEX MATCHALL "[0-9]+" offered "${offered}")
list(SORT offered COMPARE NATURAL)

# Sets `result` to machine code for those of the other arguments that the toolkit offers.
function(unhash_machine_code result)
  set(architectures "")
  foreach(number IN LISTS ARGN)
    if(number IN_LIST offered)
      list(APPEND architectures ${number}-real)
    else()
      message(WARNING "This CUDA toolkit cannot compile for sm_${number}. Release 12.9 can.")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES architectures)
  set(${result} ${architectures} PARENT_SCOPE)
endfunction()

if(UNHASH_ALL_GPUS AND NOT UNHASH_KERNELS)
  # Code for 8.0 also runs on RTX 30 and 40. The driver compiles the PTX for later cards.
  unhash_machine_code(CMAKE_CUDA_ARCHITECTURES 61 70 75 80 90 120)
  list(APPEND CMAKE_CUDA_ARCHITECTURES 90-virtual)
elseif(NOT CMAKE_CUDA_ARCHITECTURES)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
    OUTPUT_VARIABLE cards RESULT_VARIABLE failed ERROR_QUIET)
  if(NOT failed)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" cards "${cards}")
    string(REPLACE "." "" cards "${cards}")
    unhash_machine_code(CMAKE_CUDA_ARCHITECTURES ${cards})
  endif()
  if(NOT CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES 75)  # With its PTX, which any later card can run.
  endif()
endif()

if(NOT WIN32)
  set(UNHASH_HAVE_CUDA_SORT ON)
  enable_language(CUDA)
  # CMake 3.25.1 does not know nvcc's flag for C++20.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
endif()

# Compiles the kernels of `source` to a fatbin, and embeds that in `target` as unhash_embed does.
function(unhash_embed_kernels target function source)
  if(UNHASH_KERNELS)
    unhash_embed(${target} ${function} ${UNHASH_KERNELS})
    return()
  endif()
  message(STATUS "Building CUDA kernels for: ${CMAKE_CUDA_ARCHITECTURES}")
  set(flags -std=c++20 -DNDEBUG --expt-relaxed-constexpr -Xfatbin=-compress-all)
  if(UNHASH_WERROR)
    list(APPEND flags -Werror=all-warnings)
  endif()
  foreach(architecture IN LISTS CMAKE_CUDA_ARCHITECTURES)
    string(REGEX MATCH "^[0-9]+" number ${architecture})
    if(NOT number)
      list(APPEND flags -arch=${architecture})  # Such as "native".
    endif()
    if(number AND NOT architecture MATCHES "-virtual")
      list(APPEND flags -gencode=arch=compute_${number},code=sm_${number})
    endif()
    if(number AND NOT architecture MATCHES "-real")
      list(APPEND flags -gencode=arch=compute_${number},code=compute_${number})
    endif()
  endforeach()
  set(fatbin ${PROJECT_BINARY_DIR}/kernels.fatbin)
  add_custom_command(OUTPUT ${fatbin} DEPENDS ${source} DEPFILE ${fatbin}.d
    COMMAND ${CMAKE_CUDA_COMPILER} -fatbin ${flags} -I${PROJECT_SOURCE_DIR} -MD -MF ${fatbin}.d
            ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${fatbin} VERBATIM)
  unhash_embed(${target} ${function} ${fatbin})
endfunction()
