# Run by the Python tests, which talk to them through the official SDKs.
foreach(program scripted_server faulty_server)
  add_executable(${program} ${program}.cc)
  target_link_libraries(${program} PRIVATE hf2q_cli)
endforeach()
