hf2q_module(backends/cuda USES graph SOURCES without_toolkit.cc)
