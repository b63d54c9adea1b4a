hf2q_tests(backends hf2q_engine hf2q_test_models hf2q_reference hf2q_cpu hf2q_gpu hf2q_cuda
           hf2q_metal hf2q_vulkan)
