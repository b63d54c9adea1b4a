# Run by the Python tests, which talk to it through the official SDKs.
add_executable(scripted_server scripted_server.cc)
target_link_libraries(scripted_server PRIVATE hf2q_cli)
