find_package(GTest REQUIRED)

# Test code runs briefly and compiles several times faster unoptimized.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-O0>")

add_library(hf2q_test_support STATIC support/files.cc)
target_include_directories(hf2q_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hf2q_test_support PUBLIC hf2q_base GTest::gtest)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
