// Keys and values in 8 or 4 bits.
//
// Rows of type Q8_0 or Q4_0 are cut into blocks of 32 channels. A block keeps one f16 scale, and a
// signed code for each channel:
//   scale = the block's value that is furthest from zero / the lowest code
//   code  = value * (1 / scale), rounded to even, and held within the codes
// A row takes as many bytes as it would in a GGUF, but their order is the back end's own.
#pragma once

#include "graph/graph.h"

namespace hf2q {

// Gives the rows that attention reads the type of that many bits. Heads are rotated by a Hadamard
// matrix before they are stored, which spreads a few large channels over all of them. Queries turn
// with the keys and results are turned back, so only the rounding changes anything.
//
// Throws an InputError for heads that are not whole blocks.
void compress_kv(Graph& graph, int bits);

}  // namespace hf2q
