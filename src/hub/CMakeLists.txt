find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

hf2q_module(hub USES base formats LIBRARIES CURL::libcurl OpenSSL::Crypto)
