cmake_minimum_required(VERSION 3.25)
project(hf2q VERSION 0.1.0 LANGUAGES CXX)

option(HF2Q_CUDA "Build the CUDA back end when a toolkit is found" ON)
option(HF2Q_TESTS "Build the tests and benchmarks" ON)
set(HF2Q_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")

include(cmake/toolchain.cmake)
include(cmake/precompiled_headers.cmake)
include(cmake/unity.cmake)
include(cmake/modules.cmake)

hf2q_precompile(hf2q_headers)

# In dependency order: a module may use only those before it.
set(HF2Q_MODULES
    base quant formats hub chat text media graph layers models
    backends/reference backends/cpu backends/gpu backends/cuda
    backends/portable backends/metal backends/vulkan
    state backends/split self_check loader engine runtime convert resolve server cli)
foreach(module IN LISTS HF2Q_MODULES)
  if(EXISTS ${PROJECT_SOURCE_DIR}/src/${module}/CMakeLists.txt)
    add_subdirectory(src/${module})
  endif()
endforeach()

if(SKBUILD)
  include(cmake/wheel.cmake)
else()
  include(cmake/packaging.cmake)
endif()

if(HF2Q_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
