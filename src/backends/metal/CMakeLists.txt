hf2q_module(backends/metal USES backends/portable LIBRARIES ${CMAKE_DL_LIBS})
