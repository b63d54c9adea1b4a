# It lets loops that compare floats become vector code, and changes no result.
set_source_files_properties(sampling.cc PROPERTIES COMPILE_OPTIONS -fno-trapping-math)

hf2q_module(graph USES quant)
