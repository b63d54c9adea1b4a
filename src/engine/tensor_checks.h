// What the loader and the converter share in holding a file's tensors to a model's weights.
#pragma once

#include <string>
#include <vector>

#include "quant/tensor.h"

namespace hf2q {

// Writers differ in which dimensions of size 1 they keep.
bool same_but_for_ones(Shape a, Shape b);

// The first few, and how many more there are.
std::string list_some(std::vector<std::string> names);

}  // namespace hf2q
