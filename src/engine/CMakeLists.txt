hf2q_module(engine USES models state formats text LIBRARIES PkgConfig::XXHASH)
