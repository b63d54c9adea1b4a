pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

hf2q_module(convert USES formats models text engine LIBRARIES PkgConfig::PCRE2 PkgConfig::XXHASH)
