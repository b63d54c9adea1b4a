hf2q_module(graph USES quant)
