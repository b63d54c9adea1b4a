hf2q_module(state USES graph)
