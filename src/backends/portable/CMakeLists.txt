hf2q_module(backends/portable USES backends/gpu)

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
hf2q_embed(hf2q_portable FOLDERS generated HEADER backends/portable/kernel_code.h
           FUNCTION hf2q::portable::kernel_code)

file(GLOB generated CONFIGURE_DEPENDS generated/*.metal generated/*.spv)
set(hashes "")
foreach(file IN LISTS generated)
  file(SHA256 ${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
file(CONFIGURE OUTPUT kernels_hash.cc CONTENT [[
#include "backends/portable/kernel_code.h"

std::string_view hf2q::portable::kernels_hash() { return "@hash@"; }
]])
target_sources(hf2q_portable PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/kernels_hash.cc)
