# Compiler settings shared by every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
# For every file of the program: the linker keeps one copy of a template's code, and may take an
# unoptimized file's for all the others.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

# Contraction is off so that a result does not depend on where a compiler chose to fuse.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wno-missing-field-initializers;-ffp-contract=off>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports these inside the standard library's own string and optional code.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict;-Wno-maybe-uninitialized>")
  # It takes the files of a unity build for headers.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>")
endif()

if(HF2Q_SANITIZE)
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:CXX>:-O1;-g1;-fsanitize=${HF2Q_SANITIZE};-fno-sanitize-recover=all>")
  add_link_options(-fsanitize=${HF2Q_SANITIZE})
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # With a base folder, checkouts in different places share their cache entries. The second
  # setting is for CUDA files, whose -gencode ccache takes for a debugging flag, and the third for
  # precompiled headers. Depend mode spares a run of the preprocessor for each file that is new.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
      CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1 ${CCACHE})
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fpch-preprocess>")
  set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

find_program(MOLD mold)
if(MOLD AND NOT APPLE)
  add_link_options(-fuse-ld=mold)
endif()

# scripts/install-packages.sh unpacks Boost here on a system that has an older one.
list(APPEND CMAKE_PREFIX_PATH ${PROJECT_SOURCE_DIR}/build-boost/usr)

find_package(PkgConfig REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
find_package(Threads REQUIRED)
