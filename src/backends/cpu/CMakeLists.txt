file(GLOB sources CONFIGURE_DEPENDS *.cc tasks/*.cc)
hf2q_module(backends/cpu USES graph SOURCES ${sources})

# Compiles the kernels into the namespace `name`, over vectors/<layer>.h and with the flags that
# follow. Nothing else is compiled with wider flags.
function(add_kernels name layer lanes)
  add_library(hf2q_kernels_${name} OBJECT kernels/kernels.cc)
  target_include_directories(hf2q_kernels_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(
    hf2q_kernels_${name} PRIVATE
    HF2Q_SET=${name} HF2Q_LANES=${lanes} HF2Q_LAYER="backends/cpu/vectors/${layer}.h")
  target_compile_options(hf2q_kernels_${name} PRIVATE -fno-math-errno -fno-exceptions ${ARGN})
  target_sources(hf2q_cpu PRIVATE $<TARGET_OBJECTS:hf2q_kernels_${name}>)
endfunction()

add_kernels(portable portable 4)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  add_kernels(avx2 avx2 8 -mavx2 -mfma -mf16c)
  # GCC 12 warns about the undefined values inside its own AVX-512 headers.
  add_kernels(avx512 avx512 16 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vnni -mfma -mf16c
              -Wno-uninitialized)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_kernels(neon_dot neon 4 -march=armv8.2-a+dotprod)
  add_kernels(neon_i8mm neon 4 -march=armv8.2-a+dotprod+i8mm)
endif()
