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

# hf2q_join_sources(<result> <suffix> <file>...)
#
# Gives the list of files with those of the suffix replaced by units, but for any that already has
# options of its own. A file goes to the first unit that has room, and in which none of its names is
# taken. Units name their files by relative paths, so that checkouts share ccache's entries, which
# CMake's own unity builds prevent.
function(hf2q_join_sources result suffix)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/units)
  list(LENGTH ARGN count)
  set(sources "")
  set(units "")
  foreach(file IN LISTS ARGN)
    get_source_file_property(options ${file} COMPILE_OPTIONS)
    get_source_file_property(definitions ${file} COMPILE_DEFINITIONS)
    if(options OR definitions OR NOT file MATCHES "\\.${suffix}$")
      list(APPEND sources ${file})
      continue()
    endif()
    cmake_path(ABSOLUTE_PATH file)
    hf2q_private_names(${file} names)
    foreach(unit RANGE ${count})
      set(fresh ${names})
      if(names_${unit})
        list(REMOVE_ITEM fresh ${names_${unit}})
      endif()
      list(LENGTH files_${unit} size)
      if("${fresh}" STREQUAL "${names}" AND size LESS HF2Q_UNIT_FILES)
        cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${folder})
        list(APPEND names_${unit} ${names})
        list(APPEND files_${unit} "#include \"${file}\"\n")
        list(APPEND units ${unit})
        break()
      endif()
    endforeach()
  endforeach()

  list(REMOVE_DUPLICATES units)
  foreach(unit IN LISTS units)
    string(JOIN "" text ${files_${unit}})
    file(CONFIGURE OUTPUT ${folder}/${unit}.${suffix} CONTENT "${text}")
    list(APPEND sources ${folder}/${unit}.${suffix})
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()
