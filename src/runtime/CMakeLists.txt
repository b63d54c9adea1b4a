hf2q_module(runtime USES engine hub backends/reference backends/cpu backends/cuda backends/split self_check)
