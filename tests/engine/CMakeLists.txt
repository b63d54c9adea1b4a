hf2q_tests(engine hf2q_engine hf2q_test_models)
