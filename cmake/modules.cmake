# hf2q_module(<folder> [USES <folder>...] [LIBRARIES <target>...] [SOURCES <file>...]
#             [OPTIONS <option>...])
#
# Makes the library `hf2q_<last part of folder>` from every .cc file below the current folder, or
# from SOURCES. The build fails if the folder includes a header from a module that it does not
# use, directly or through another. A module with compiler OPTIONS of its own cannot share the
# precompiled headers.
function(hf2q_module folder)
  cmake_parse_arguments(ARG "" "" "USES;LIBRARIES;SOURCES;OPTIONS" ${ARGN})
  cmake_path(GET folder FILENAME name)
  if(NOT ARG_SOURCES)
    file(GLOB_RECURSE ARG_SOURCES CONFIGURE_DEPENDS *.cc)
  endif()
  hf2q_join_sources(sources cc ${ARG_SOURCES})
  add_library(hf2q_${name} STATIC ${sources})
  set_target_properties(hf2q_${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(hf2q_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(hf2q_${name} PRIVATE ${ARG_LIBRARIES})
  if(ARG_OPTIONS)
    target_compile_options(hf2q_${name} PRIVATE ${ARG_OPTIONS})
  else()
    target_precompile_headers(hf2q_${name} REUSE_FROM hf2q_headers)
  endif()

  set(visible ${folder})
  foreach(used IN LISTS ARG_USES)
    cmake_path(GET used FILENAME used_name)
    target_link_libraries(hf2q_${name} PUBLIC hf2q_${used_name})
    get_target_property(inherited hf2q_${used_name} HF2Q_VISIBLE)
    list(APPEND visible ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_target_properties(hf2q_${name} PROPERTIES HF2Q_VISIBLE "${visible}")

  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.h *.cc *.cu *.cuh)
  list(JOIN visible "|" allowed)
  set(script ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
  add_custom_command(
    OUTPUT includes.checked
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DALLOWED=${allowed} -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch includes.checked
    DEPENDS ${files} ${script}
    COMMENT "Checking the includes of ${folder}"
    VERBATIM)
  target_sources(hf2q_${name} PRIVATE includes.checked)
endfunction()

# hf2q_tests(<name> <target>...)
#
# Makes the GoogleTest program `<name>_tests` from the .cc files below the current folder.
function(hf2q_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
  hf2q_join_sources(sources cc ${sources})
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE hf2q_test_support ${ARGN} GTest::gtest_main)
  target_precompile_headers(${name}_tests REUSE_FROM hf2q_test_headers)
  add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()
