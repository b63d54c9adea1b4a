find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)

set(modules ${HF2Q_MODULES})
list(REMOVE_ITEM modules cli)
foreach(module IN LISTS modules)
  if(EXISTS ${PROJECT_SOURCE_DIR}/src/${module}/CMakeLists.txt)
    list(APPEND used ${module})
  endif()
endforeach()
file(GLOB sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
hf2q_module(cli USES ${used} LIBRARIES CLI11::CLI11 tomlplusplus::tomlplusplus SOURCES ${sources})

add_executable(hf2q main.cc)
target_link_libraries(hf2q PRIVATE hf2q_cli)
# The parser runs once, and takes three times as long to compile when optimized.
set_source_files_properties(command_line.cc PROPERTIES COMPILE_OPTIONS -O0)
