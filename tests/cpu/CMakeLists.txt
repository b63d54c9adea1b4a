hf2q_tests(cpu hf2q_cpu hf2q_reference hf2q_test_models)

include(symbols.cmake)
hf2q_test_kernel_symbols(hf2q_cpu)
