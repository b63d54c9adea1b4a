add_executable(text_driver main.cc)
target_link_libraries(text_driver PRIVATE hf2q_text hf2q_formats)
