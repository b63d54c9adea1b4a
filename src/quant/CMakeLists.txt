# The loops are written for the vectorizer. None of these options changes a result.
hf2q_module(quant USES base OPTIONS -O3 -fno-trapping-math -fno-math-errno)
