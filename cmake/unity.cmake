# A unity build: several files are compiled as one unit, so that their headers are parsed, and their
# templates instantiated, only once. Files share a unit only if their anonymous namespaces declare no
# name in common, so no file needs to know which others it is joined with.

set(HF2Q_UNIT_FILES 20 CACHE STRING "The most files that are compiled as one unit")

# The names that a formatted file declares in its anonymous namespaces: on a line with no indent,
# the first word before a bracket, an initializer or a base class.
function(hf2q_private_names file result)
  file(READ ${file} text)
  string(REGEX REPLACE "[][;\\]" "(" text "${text}") # these would cut or join the list's items
  string(REGEX MATCHALL "\n([A-Za-z]|}  // namespace)[^\n]*" lines "${text}")
  set(names "")
  set(is_private OFF)
  foreach(line IN LISTS lines)
    if(line STREQUAL "\nnamespace {")
      set(is_private ON)
    elseif(line STREQUAL "\n}  // namespace")
      set(is_private OFF)
    elseif(is_private AND NOT line MATCHES "^\n(namespace|template|static_assert|TEST|INSTANTIATE)")
      if(line MATCHES "[\n *&]([A-Za-z_][A-Za-z0-9_]*)(\\(|{| [={:]| final)")
        list(APPEND names ${CMAKE_MATCH_1})
      endif()
    endif()
  endforeach()
  set(${result} ${names} PARENT_SCOPE)
endfunction()

# Sets each file's UNITY_GROUP to the first unit that has room, and in which none of its names is
# taken.
function(hf2q_assign_units)
  list(LENGTH ARGN count)
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file)
    hf2q_private_names(${file} names)
    foreach(unit RANGE ${count})
      set(fresh ${names})
      if(names_${unit})
        list(REMOVE_ITEM fresh ${names_${unit}})
      endif()
      list(LENGTH files_${unit} size)
      if("${fresh}" STREQUAL "${names}" AND size LESS HF2Q_UNIT_FILES)
        list(APPEND names_${unit} ${names})
        list(APPEND files_${unit} ${file})
        set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${unit})
        break()
      endif()
    endforeach()
  endforeach()
endfunction()

# hf2q_join_sources(<target> <file>...)
function(hf2q_join_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  list(FILTER ARGN INCLUDE REGEX "\\.cc$")
  hf2q_assign_units(${ARGN})
endfunction()

# The same for .cu files, which CMake joins only from 3.31 on. Gives the units, to be compiled in
# their place.
function(hf2q_join_cuda_sources result)
  hf2q_assign_units(${ARGN})
  set(units "")
  foreach(file IN LISTS ARGN)
    get_source_file_property(unit ${file} UNITY_GROUP)
    string(APPEND includes_${unit} "#include \"${file}\"\n")
    list(APPEND units ${unit})
  endforeach()
  list(REMOVE_DUPLICATES units)
  foreach(unit IN LISTS units)
    file(CONFIGURE OUTPUT unit_${unit}.cu CONTENT "${includes_${unit}}")
  endforeach()
  list(TRANSFORM units REPLACE ".+" "${CMAKE_CURRENT_BINARY_DIR}/unit_\\0.cu")
  set(${result} ${units} PARENT_SCOPE)
endfunction()
