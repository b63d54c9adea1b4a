# hf2q_add_kernels(<target>)
#
# Compiles the kernels into the target once for each instruction set of the architecture, and lists
# the sets that need more than the baseline in its property HF2Q_WIDE_SETS. Nothing else is compiled
# with their flags.
function(hf2q_add_kernels target)
  hf2q_add_kernel_set(${target} portable portable 4)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|amd64")
    hf2q_add_kernel_set(${target} avx2 avx2 8 -mavx2 -mfma -mf16c)
    hf2q_add_kernel_set(${target} avx_vnni avx2 8 -mavx2 -mfma -mf16c -mavxvnni)
    # GCC 12 warns about the undefined values inside its own AVX-512 headers.
    hf2q_add_kernel_set(${target} avx512 avx512 16 -mavx512f -mavx512bw -mavx512dq -mavx512vl
                        -mavx512vnni -mfma -mf16c -Wno-uninitialized)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    hf2q_add_kernel_set(${target} neon_dot neon 4 -march=armv8.2-a+dotprod)
    hf2q_add_kernel_set(${target} neon_i8mm neon 4 -march=armv8.2-a+dotprod+i8mm)
  endif()
endfunction()

# In the namespace `name`, over vectors/<layer>.h, with the flags that follow.
function(hf2q_add_kernel_set target name layer lanes)
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  add_library(hf2q_kernels_${name} OBJECT ${folder}/kernels/kernels.cc)
  target_include_directories(hf2q_kernels_${name} PRIVATE ${folder}/../..)
  target_compile_definitions(
    hf2q_kernels_${name} PRIVATE
    HF2Q_SET=${name} HF2Q_LANES=${lanes} HF2Q_LAYER="backends/cpu/vectors/${layer}.h")
  target_compile_options(hf2q_kernels_${name} PRIVATE -fno-math-errno -fno-exceptions ${ARGN})
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:hf2q_kernels_${name}>)
  if(ARGN)
    set_property(TARGET ${target} APPEND PROPERTY HF2Q_WIDE_SETS ${name})
  endif()
endfunction()
