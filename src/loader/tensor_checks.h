// What the loader and the converter share in holding a file's tensors to a model's weights.
#pragma once

#include <string>
#include <vector>

#include "quant/tensor.h"

namespace hf2q {

// Leading dimensions of size 1 do not count, since writers differ in keeping them. Any other does:
// [channels, taps, 1] is the mark of another tool's layout, whose values may mean something else.
bool same_shape(const Shape& a, const Shape& b);

// The first few, and how many more there are.
std::string list_some(std::vector<std::string> names);

}  // namespace hf2q
