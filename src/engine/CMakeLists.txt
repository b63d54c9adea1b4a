find_package(OpenSSL REQUIRED COMPONENTS Crypto)

hf2q_module(engine USES loader LIBRARIES OpenSSL::Crypto)
