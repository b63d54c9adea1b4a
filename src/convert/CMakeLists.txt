hf2q_module(convert USES formats models text engine LIBRARIES PkgConfig::PCRE2 PkgConfig::XXHASH)

# These loop over every weight, and GCC vectorizes such loops only at -O3.
set_source_files_properties(encode_weights.cc lora.cc scaled_tensors.cc
                            PROPERTIES COMPILE_OPTIONS -O3)
