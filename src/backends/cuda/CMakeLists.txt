if(HF2Q_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
  find_package(CUDAToolkit 12.0 QUIET)
endif()
if(NOT (HF2Q_CUDA AND CMAKE_CUDA_COMPILER AND CUDAToolkit_FOUND))
  if(HF2Q_CUDA AND CMAKE_CUDA_COMPILER)
    message(WARNING "${CMAKE_CUDA_COMPILER} is not of CUDA toolkit 12 or later, so hf2q is built "
                    "without CUDA.")
  elseif(HF2Q_CUDA AND CUDAToolkit_FOUND)
    message(WARNING "CUDA toolkit ${CUDAToolkit_VERSION} cannot compile a program, so hf2q is built "
                    "without CUDA. Check that it supports ${CMAKE_CXX_COMPILER}.")
  endif()
  hf2q_module(backends/cuda USES backends/gpu SOURCES without_toolkit.cc)
  return()
endif()

set(CMAKE_CUDA_ARCHITECTURES OFF)
set(CMAKE_CUDA_RUNTIME_LIBRARY None)
enable_language(CUDA)
# CMake knows these only from 3.25.2 on.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA_STANDARD 20)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc *.cu)
list(FILTER sources EXCLUDE REGEX without_toolkit)
# The three largest kernels take minutes, so each stays apart and can have a core to itself.
set(small_kernels ${sources})
list(FILTER small_kernels INCLUDE REGEX "\\.cu$")
list(FILTER small_kernels EXCLUDE REGEX "/(gemm_few|gemm_many|gemv|attention)\\.cu$")
list(REMOVE_ITEM sources ${small_kernels})
hf2q_join_sources(units cu ${small_kernels})
list(APPEND sources ${units})
# The static runtime looks for the driver only when it is first used.
hf2q_module(backends/cuda USES backends/gpu LIBRARIES CUDA::cudart_static SOURCES ${sources})
include(architectures.cmake)
hf2q_cuda_targets(targets)
target_compile_options(hf2q_cuda PRIVATE
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;${targets}>")
