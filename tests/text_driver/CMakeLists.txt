add_executable(text_driver main.cc)
target_link_libraries(text_driver PRIVATE hf2q_text hf2q_formats)
target_include_directories(text_driver PRIVATE ..)
# It draws a million tokens for the tests.
target_compile_options(text_driver PRIVATE -O1)
