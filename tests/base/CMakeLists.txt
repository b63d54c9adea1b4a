hf2q_tests(base)
