hf2q_module(loader USES models state formats text LIBRARIES PkgConfig::XXHASH)
