# Homebrew keeps its libedit off the search paths, because macOS has a much older one.
if(APPLE)
  list(APPEND CMAKE_PREFIX_PATH /opt/homebrew/opt/libedit /usr/local/opt/libedit)
endif()
pkg_check_modules(LIBEDIT REQUIRED IMPORTED_TARGET GLOBAL libedit)

hf2q_module(chat USES hub LIBRARIES PkgConfig::LIBEDIT)
