hf2q_module(resolve USES convert runtime hub)
