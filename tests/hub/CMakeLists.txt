hf2q_tests(hub hf2q_hub)
