// Keeps queries, keys and values within the range of f16, whatever the tokens.
#pragma once

#include <vector>

#include "base/thread_pool.h"
#include "graph/backend.h"

namespace hf2q {

// Where the weights allow one of them to leave `range`, or keep it so small that f16 would lose its
// bits, multiplies it by a power of two on its way into attention, and takes that out of the scores
// or the result. Nearly every model is left as it is.
//
// Returns the factor that the rows of each id hold.
std::vector<float> scale_kv(Graph& graph, const AttentionRange& range, ThreadPool& threads);

}  // namespace hf2q
