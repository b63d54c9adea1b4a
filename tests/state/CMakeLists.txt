hf2q_tests(state hf2q_state)
