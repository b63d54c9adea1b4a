find_package(Boost 1.81 CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
pkg_check_modules(PROMETHEUS REQUIRED IMPORTED_TARGET GLOBAL prometheus-cpp-core)

hf2q_module(server USES engine hub text LIBRARIES Boost::headers OpenSSL::SSL PkgConfig::PROMETHEUS)

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/markdown_it.cmake)
hf2q_bundle_markdown_it(${CMAKE_CURRENT_BINARY_DIR}/web/markdown/markdown-it.js)
hf2q_embed(hf2q_server FOLDERS page/web ${CMAKE_CURRENT_BINARY_DIR}/web
           HEADER server/page/page.h FUNCTION hf2q::server::page_file)
