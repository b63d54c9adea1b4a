# hf2q_embed(<target> FOLDERS <folder>... HEADER <header> FUNCTION <name>)
#
# Compiles every file below the folders into a target. HEADER declares FUNCTION, which takes a path
# relative to its folder and returns the file's bytes as a std::optional<std::string_view>.
#
# The source is written while configuring, so that the linters find it in a tree that was never built.
function(hf2q_embed target)
  cmake_parse_arguments(ARG "" "HEADER;FUNCTION" "FOLDERS" ${ARGN})
  set(cases "")
  foreach(folder IN LISTS ARG_FOLDERS)
    cmake_path(ABSOLUTE_PATH folder)
    file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
    list(FILTER paths EXCLUDE REGEX "(^|/)\\.|~$") # what editors and file managers leave behind
    foreach(path IN LISTS paths)
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${path})
      file(READ ${folder}/${path} digits HEX)
      string(REGEX REPLACE ".." "\\\\x\\0" bytes "${digits}")
      string(APPEND cases "  if (path == \"${path}\") return \"${bytes}\"sv;\n")
    endforeach()
  endforeach()

  string(MAKE_C_IDENTIFIER ${ARG_FUNCTION} name)
  file(CONFIGURE OUTPUT ${name}.cc @ONLY CONTENT [[
#include "@ARG_HEADER@"

std::optional<std::string_view> @ARG_FUNCTION@(std::string_view path) {
  using std::string_view_literals::operator""sv;
@cases@  return std::nullopt;
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cc)
endfunction()
