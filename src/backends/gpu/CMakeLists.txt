hf2q_module(backends/gpu USES graph)
