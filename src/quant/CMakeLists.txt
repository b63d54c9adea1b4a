hf2q_module(quant USES base)
