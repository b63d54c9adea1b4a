# Fails if a file below FOLDER includes a project header from outside the ALLOWED modules.
file(GLOB_RECURSE files ${FOLDER}/*.h ${FOLDER}/*.cc ${FOLDER}/*.cu ${FOLDER}/*.cuh)
foreach(file IN LISTS files)
  file(STRINGS ${file} includes REGEX "^#include \"")
  list(FILTER includes EXCLUDE REGEX "^#include \"(${ALLOWED})/")
  if(includes)
    message(FATAL_ERROR "${file} may include only from ${ALLOWED}, but has: ${includes}")
  endif()
endforeach()
