find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(spdlog REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED GLOBAL)

set_source_files_properties(version.cc PROPERTIES
                            COMPILE_DEFINITIONS HF2Q_VERSION="${PROJECT_VERSION}")
hf2q_module(base LIBRARIES OpenSSL::Crypto PkgConfig::XXHASH spdlog::spdlog)
target_link_libraries(hf2q_base PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
