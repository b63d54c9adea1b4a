# Most of the time that a file takes to compile goes to the standard library's headers and to fmt's.
# nlohmann/json is left out: its templates are instantiated again in every file that gets them.

find_package(fmt REQUIRED GLOBAL)

# hf2q_precompile(<name> [HEADERS <header>...] [LIBRARIES <target>...])
#
# Precompiles those headers, and any others, with the current folder's options. A target with the
# same options takes them with `target_precompile_headers(<target> REUSE_FROM <name>)`.
function(hf2q_precompile name)
  cmake_parse_arguments(ARG "" "" "HEADERS;LIBRARIES" ${ARGN})
  set(headers
      algorithm array atomic chrono cmath condition_variable deque filesystem functional list map
      memory mutex numeric optional set span string thread unordered_map variant vector
      fmt/format.h ${ARG_HEADERS})
  list(TRANSFORM headers REPLACE "(.+)" "<\\1>")
  file(CONFIGURE OUTPUT ${name}.cc CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cc)
  target_link_libraries(${name} PRIVATE fmt::fmt Threads::Threads ${ARG_LIBRARIES})
  target_precompile_headers(${name} PRIVATE ${headers})
endfunction()
