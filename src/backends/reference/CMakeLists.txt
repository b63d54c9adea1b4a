hf2q_module(backends/reference USES graph)
