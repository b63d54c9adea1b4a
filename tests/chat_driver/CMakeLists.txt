add_executable(chat_driver main.cc)
target_link_libraries(chat_driver PRIVATE hf2q_text)
