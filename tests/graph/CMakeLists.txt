hf2q_tests(graph hf2q_test_models)
