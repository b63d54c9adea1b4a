# The shapes are built in, so that the program runs from any folder.
file(GLOB shapes CONFIGURE_DEPENDS shapes/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shapes})
foreach(shape IN LISTS shapes)
  cmake_path(GET shape STEM LAST_ONLY name)
  file(READ ${shape} config)
  string(APPEND entries "{\"${name}\", R\"(${config})\"},\n")
endforeach()
file(CONFIGURE OUTPUT shapes.inc CONTENT "${entries}" @ONLY)

add_executable(synthetic_gguf synthetic_gguf.cc)
target_include_directories(synthetic_gguf PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(synthetic_gguf PRIVATE hf2q_convert)

add_executable(expert_hits expert_hits.cc)
target_link_libraries(expert_hits PRIVATE hf2q_loader hf2q_cpu hf2q_gpu)

add_executable(draft_cycle draft_cycle.cc)
target_link_libraries(draft_cycle PRIVATE hf2q_runtime)
