hf2q_module(backends/split USES state)
