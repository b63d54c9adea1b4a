# A stand-in for Apple's runtime, which tests preload. It is never part of the program.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

add_library(fake_metal MODULE objects.cc buffers.cc commands.cc kernels.cc device.cc)
set_target_properties(fake_metal PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(fake_metal PRIVATE ..)
target_link_libraries(fake_metal PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(
  fake_metal PRIVATE COMPILER="${CMAKE_CXX_COMPILER}" HEADERS="${CMAKE_CURRENT_SOURCE_DIR}/include"
                     CACHE="${CMAKE_CURRENT_BINARY_DIR}/kernels")
