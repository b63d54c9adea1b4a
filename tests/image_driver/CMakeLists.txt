add_executable(image_driver main.cc)
target_link_libraries(image_driver PRIVATE hf2q_media)
