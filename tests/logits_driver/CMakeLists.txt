add_executable(logits_driver main.cc draft_logits.cc)
target_link_libraries(logits_driver
                      PRIVATE hf2q_test_models hf2q_runtime)
