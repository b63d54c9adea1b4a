hf2q_tests(grammar hf2q_text)
