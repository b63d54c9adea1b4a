add_executable(codec_driver main.cc)
target_link_libraries(codec_driver PRIVATE hf2q_quant)
