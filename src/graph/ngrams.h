// What NgramEmbed computes. It runs on the host, whatever the back end.
#pragma once

#include <span>

#include "graph/ops.h"

namespace hf2q {

// The table's row for one head. `tokens` are as NgramEmbed takes them.
//
// Each token of the head's n-gram is multiplied by the multiplier of its place, and the products
// are joined by exclusive or. The remainder of that picks one of the head's rows. The boundary
// token stands in for all that come before one, or before the sequence.
int ngram_row(const NgramHash& hash, std::span<const float> tokens, int head);

// One row of the op's result.
void embed_ngrams(const NgramEmbed& op, const float* tokens, float* out);

}  // namespace hf2q
