hf2q_tests(cpu hf2q_cpu)
