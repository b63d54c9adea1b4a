# Its errors name flags as the program's do.
add_executable(text_driver main.cc ${PROJECT_SOURCE_DIR}/src/cli/flags/option_flags.cc)
target_link_libraries(text_driver PRIVATE hf2q_text hf2q_formats)
target_include_directories(text_driver PRIVATE ..)
# It draws a million tokens for the tests.
target_compile_options(text_driver PRIVATE -O1)
