find_package(GTest REQUIRED)

# Test code runs briefly and compiles several times faster unoptimized.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-O0>")
hf2q_precompile(hf2q_test_headers HEADERS gtest/gtest.h LIBRARIES GTest::gtest)

add_library(hf2q_test_support STATIC support/files.cc)
target_include_directories(hf2q_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hf2q_test_support PUBLIC hf2q_base GTest::gtest)

# The configs are compiled in, so that a test program runs wherever it is copied.
file(READ support/tiny_configs.json tiny_configs)
file(CONFIGURE OUTPUT tiny_configs.inc CONTENT "R\"(@tiny_configs@)\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS support/tiny_configs.json)
add_library(hf2q_test_models STATIC support/runner.cc support/tiny_models.cc)
target_include_directories(hf2q_test_models PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(hf2q_test_models PUBLIC hf2q_test_support hf2q_models hf2q_state)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
