# Requests have a library of their own, so that the other fuzzers need no server.
add_library(hf2q_fuzz_parsers STATIC file_targets.cc language_targets.cc reply_target.cc
                                     tokenizer_target.cc toy_model.cc)
target_link_libraries(hf2q_fuzz_parsers PUBLIC hf2q_test_support hf2q_formats hf2q_text)
add_library(hf2q_fuzz_requests STATIC request_target.cc)
target_link_libraries(hf2q_fuzz_requests PUBLIC hf2q_fuzz_parsers hf2q_server)

add_executable(fuzz_tests mutation_test.cc)
target_link_libraries(fuzz_tests PRIVATE hf2q_fuzz_requests GTest::gtest_main)
add_test(NAME fuzz COMMAND fuzz_tests)

function(hf2q_fuzzer target library)
  string(TOLOWER fuzzer_${target} program)
  add_executable(${program} fuzzer.cc)
  target_compile_definitions(${program} PRIVATE HF2Q_FUZZ_TARGET=k${target})
  target_link_libraries(${program} PRIVATE ${library} -fsanitize=fuzzer)
  add_dependencies(fuzzers ${program})
endfunction()

if(HF2Q_SANITIZE MATCHES fuzzer)
  add_custom_target(fuzzers)
  foreach(target Gguf Safetensors Pickle Tokenizer Jinja Schema Reply)
    hf2q_fuzzer(${target} hf2q_fuzz_parsers)
  endforeach()
  hf2q_fuzzer(Request hf2q_fuzz_requests)
endif()
