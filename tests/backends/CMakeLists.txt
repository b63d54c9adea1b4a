hf2q_tests(backends hf2q_engine hf2q_test_models hf2q_reference hf2q_cpu hf2q_gpu hf2q_cuda
           hf2q_metal hf2q_vulkan hf2q_split hf2q_self_check hf2q_runtime hf2q_convert)
set_tests_properties(backends PROPERTIES ENVIRONMENT "VK_LOADER_DRIVERS_DISABLE=*lvp*")

# Emulated GPUs are slow, so by default each runs only the tests that follow TESTS. `ctest -C
# full` runs those that follow FULL.
function(hf2q_emulated_tests device)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "TESTS;FULL;WRAPPER")
  list(JOIN ARG_TESTS ":" filter)
  list(JOIN ARG_FULL ":" full_filter)
  set(command ${ARG_WRAPPER} $<TARGET_FILE:backends_tests>)
  add_test(NAME ${device} COMMAND ${command} --gtest_filter=${filter})
  add_test(NAME full_${device} COMMAND ${command} --gtest_filter=${full_filter}
           CONFIGURATIONS full)
  set_tests_properties(${device} full_${device}
                       PROPERTIES ENVIRONMENT "HF2Q_REQUIRE_GPU=1;HF2Q_EMULATED_GPU=1"
                                  SKIP_RETURN_CODE 77)
  set_tests_properties(full_${device} PROPERTIES LABELS full)
endfunction()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT HF2Q_SANITIZE)
  hf2q_emulated_tests(
    metal
    WRAPPER env LD_PRELOAD=$<TARGET_FILE:fake_metal>
    TESTS ModelTest.Chunked*/metal_deepseek4 ModelTest.Chunked*/metal_gemma4_moe
          ModelTest.Chunked*/metal_qwen35_moe *ModelTest.ARolledBack*/metal_offloaded_qwen35_moe
          MappingTest*/metal_*
    # It is many times slower than lavapipe, which runs the same kernels on every family.
    FULL OpTest*/metal_* StoredTypeTest*/metal_* MatrixScaleTest*/metal_* RareFormTest*/metal_*
         FeatureTest*/metal_* BoundaryTest*/metal_* SamplingTest*/metal_* StepTest*/metal_*
         CalibrationMatmulTest*/metal_*
         *ModelTest.*/metal_*deepseek4 *ModelTest.*/metal_*gemma4_moe *ModelTest.*/metal_*qwen35_moe)
  hf2q_emulated_tests(
    vulkan
    WRAPPER ${PROJECT_SOURCE_DIR}/scripts/with-lavapipe.sh
    TESTS StoredTypeTest.IsLookedUp/vulkan_* StoredTypeTest.ServesAsExperts/vulkan_Q4_K
          OpTest*/vulkan_attend_4_bits_96 MappingTest*/vulkan_*
    FULL */vulkan_*)
endif()
