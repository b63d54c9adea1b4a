find_package(OpenSSL REQUIRED COMPONENTS Crypto)

hf2q_module(state USES graph LIBRARIES OpenSSL::Crypto PkgConfig::XXHASH)
