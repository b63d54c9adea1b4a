find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

hf2q_module(hub USES base LIBRARIES CURL::libcurl OpenSSL::Crypto)
