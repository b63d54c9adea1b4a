hf2q_module(formats USES quant)
