hf2q_module(layers USES graph)
