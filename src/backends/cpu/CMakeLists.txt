file(GLOB sources CONFIGURE_DEPENDS *.cc tasks/*.cc)
hf2q_module(backends/cpu USES graph SOURCES ${sources})

include(kernels.cmake)
hf2q_add_kernels(hf2q_cpu)
