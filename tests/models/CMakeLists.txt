hf2q_tests(models hf2q_test_models)
