# Cross-compiles the kernel tests for 64-bit Arm and runs them on emulated processors. It is a
# project of its own, with only the sources that they need, so it wants no Arm libraries.
cmake_minimum_required(VERSION 3.25)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
project(hf2q_arm LANGUAGES CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
set(MOLD OFF)
include(${root}/cmake/toolchain.cmake)
include(${root}/src/backends/cpu/kernels.cmake)
include(../symbols.cmake)

set(gtest /usr/src/googletest/googletest)
file(GLOB quant CONFIGURE_DEPENDS ${root}/src/quant/*.cc)
set(base error.cc lazy_memory.cc strings.cc system.cc utf8.cc)
list(TRANSFORM base PREPEND ${root}/src/base/)
add_executable(kernel_tests ../kernel_test.cc ${root}/src/backends/cpu/instruction_sets.cc ${quant}
                            ${base} ${gtest}/src/gtest-all.cc ${gtest}/src/gtest_main.cc)
target_include_directories(kernel_tests PRIVATE ${root}/src ${gtest} ${gtest}/include)
target_compile_definitions(kernel_tests PRIVATE FMT_HEADER_ONLY)
target_compile_options(kernel_tests PRIVATE -O0)
target_link_options(kernel_tests PRIVATE -static-libstdc++)
hf2q_add_kernels(kernel_tests)

enable_testing()
hf2q_test_kernel_symbols(kernel_tests)

# Each processor must choose exactly this set as its last and fastest, and pass.
foreach(pair cortex-a53:portable neoverse-n1:NEON max:NEONi8mm)
  string(REPLACE ":" ";" pair ${pair})
  list(POP_FRONT pair processor set)
  add_test(NAME ${processor}
           COMMAND qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu ${processor} $<TARGET_FILE:kernel_tests>)
  set_tests_properties(${processor} PROPERTIES FAIL_REGULAR_EXPRESSION FAILED
                       PASS_REGULAR_EXPRESSION "/${set} [^\n]*\n.---.*PASSED")
endforeach()
