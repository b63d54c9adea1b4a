find_package(OpenSSL REQUIRED COMPONENTS Crypto)

hf2q_module(engine USES models state formats text LIBRARIES OpenSSL::Crypto PkgConfig::XXHASH)
