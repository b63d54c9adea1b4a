find_package(Boost 1.81 CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
pkg_check_modules(PROMETHEUS REQUIRED IMPORTED_TARGET GLOBAL prometheus-cpp-core)

hf2q_module(server USES engine hub text LIBRARIES Boost::headers OpenSSL::SSL PkgConfig::PROMETHEUS)

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
hf2q_embed(hf2q_server FOLDER page/web HEADER server/page/page.h FUNCTION hf2q::server::page_file)
