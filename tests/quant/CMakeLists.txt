hf2q_tests(quant hf2q_quant)
