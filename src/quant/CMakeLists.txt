hf2q_module(quant USES base)

# The loops are written for the vectorizer. None of these options changes a result.
target_compile_options(hf2q_quant PRIVATE -O3 -fno-trapping-math -fno-math-errno)
