hf2q_module(models USES layers media)
