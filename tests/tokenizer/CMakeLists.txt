hf2q_tests(tokenizer hf2q_text)
