// Pairs the weights that a model declares with a checkpoint's tensors. The two sets must agree: a
// missing, misshapen or unclaimed tensor is an InputError that names it.
#pragma once

#include "convert/source/source_model.h"

namespace hf2q {

// Keys the tensors by the names that `Source` uses, and drops those that the family ignores.
SourceTensors rename_tensors(const SourceTensors& tensors, const Description& description);

// The one tying rule, for a model whose config ties its head to its embedding. First, whichever of
// the two is there stands for both.
void share_tied_tensor(SourceTensors& tensors, const Description& description);

// Then one copy is kept. If the two differ the model becomes untied, as it does in transformers,
// and the result is true.
bool settle_tied_head(SourceTensors& tensors, Description& description);

// One source for each declared weight.
std::vector<WeightSource> match_weights(const DeclaredModel& declaration,
                                        const Description& description,
                                        const SourceTensors& tensors);

}  // namespace hf2q
