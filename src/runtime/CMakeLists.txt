hf2q_module(runtime USES convert engine hub backends/reference backends/cpu backends/cuda)
