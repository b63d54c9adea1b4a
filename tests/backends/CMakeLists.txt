if(NOT TARGET hf2q_cpu)
  return()
endif()
hf2q_tests(backends hf2q_test_models hf2q_reference hf2q_cpu hf2q_cuda)
